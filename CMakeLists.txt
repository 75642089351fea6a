cmake_minimum_required(VERSION 3.25)
project(Riposte VERSION 0.1.0 DESCRIPTION "The combat of an action game as a library" LANGUAGES C CXX)

option(RIPOSTE_FORMATS "Build the file readers" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_APPS "Build the command line and the examples" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_BENCH "Build the benchmarks" OFF)
option(RIPOSTE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/RiposteTarget.cmake)

add_subdirectory(src)
