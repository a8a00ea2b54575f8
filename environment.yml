# The dependencies that `./dev` installs where micromamba, mamba or conda is on the PATH.
name: bakewell
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=1.11
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - assimp=6.0.5
  - meshoptimizer=1.0.1
  - draco=1.5.7
  - openimageio=2.5.18
  - tbb-devel=2023.1
  - yaml-cpp=0.8.0
  - catch2=3.16
  - cli11=2.7
  - fmt=12.1
  - nlohmann_json=3.12
  - glm=1.0
  - eigen=3.4
  - libsqlite=3.54
  - openssl=3
  - geos=3.14.1
  - libgdal-core=3.13.2
  - proj=9.8.1
  - zlib=1.3
  - libdeflate=1.25
  - zstd=1.5
  - libcurl=8
  - mimalloc=3
  - libiconv=1
  - libutf8proc=2.11
  - expat=2
  - libwebp-base=1
  - libuv=1
