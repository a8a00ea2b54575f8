# The sample town. `./dev demo` builds it.
version: 1
output: out
content: [content]
