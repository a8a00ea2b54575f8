version: 1
output: ../out
requires: ">=0.1"
