# 64-bit Windows, with Debian's MinGW. Wine runs the programs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# Windows has none of MinGW's own DLLs.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

set(platform windows)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
