# Static, position-independent copies of the libraries that Riposte uses. scripts/static runs this.
# The headers are those of the installed -dev packages, and the code is that of Debian's source packages.
cmake_minimum_required(VERSION 3.25)
project(RiposteStaticLibraries LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder with the unpacked source packages")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O2 -DNDEBUG -w -ffp-contract=off -fvisibility=hidden -ffunction-sections -fdata-sections)

# A cross compiler must not see the rest of /usr/include.
set(headers ${CMAKE_INSTALL_PREFIX}/include)
include_directories(SYSTEM ${headers} ${headers}/stb)

# library(FILE [AS PACKAGE TARGET] [HEADERS name...] [SOURCES pattern...] [IMPLEMENTED_IN header...] [DEFINES ...])
# Installs libFILE.a and its headers, so that find_package(PACKAGE) gives TARGET.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "" "AS;HEADERS;SOURCES;IMPLEMENTED_IN;DEFINES")
    list(TRANSFORM its_HEADERS PREPEND /usr/include/)
    file(COPY ${its_HEADERS} DESTINATION ${headers})

    list(TRANSFORM its_SOURCES PREPEND ${SOURCES}/ REGEX "^[^/]")
    if(its_SOURCES)
        file(GLOB its_SOURCES ${its_SOURCES})
    endif()
    foreach(header IN LISTS its_IMPLEMENTED_IN)
        file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
        list(APPEND its_SOURCES ${PROJECT_BINARY_DIR}/${header}.cpp)
    endforeach()
    if(its_SOURCES)
        add_library(${name} STATIC ${its_SOURCES})
        target_compile_definitions(${name} PRIVATE ${its_DEFINES})
    else()
        add_library(${name} INTERFACE)
    endif()

    install(TARGETS ${name} EXPORT ${name} ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
    if(its_AS)
        list(POP_FRONT its_AS package target)
        set_target_properties(${name} PROPERTIES EXPORT_NAME ${target})
        install(EXPORT ${name} FILE ${package}Config.cmake DESTINATION lib/cmake/${package})
    endif()
endfunction()

library(hwy AS hwy hwy::hwy HEADERS hwy
    SOURCES highway-*/hwy/aligned_allocator.cc highway-*/hwy/per_target.cc highway-*/hwy/targets.cc)
file(GLOB highway ${SOURCES}/highway-*)
target_include_directories(hwy PRIVATE ${highway})
library(fmt AS fmt fmt::fmt HEADERS fmt SOURCES fmtlib-*/src/format.cc)
library(nlohmann_json AS nlohmann_json nlohmann_json::nlohmann_json HEADERS nlohmann)
library(squish HEADERS squish.h SOURCES libsquish-*/*.cpp)
library(tinygltf AS TinyGLTF TinyGLTF::TinyGLTF HEADERS tiny_gltf.h stb
    IMPLEMENTED_IN tiny_gltf.h DEFINES TINYGLTF_IMPLEMENTATION)
library(tomlplusplus AS tomlplusplus tomlplusplus::tomlplusplus HEADERS toml++
    IMPLEMENTED_IN toml++/toml.h DEFINES TOML_IMPLEMENTATION)
target_compile_definitions(tomlplusplus PUBLIC TOML_HEADER_ONLY=0)
library(z HEADERS zconf.h zlib.h SOURCES zlib-*/[acitu]*.c zlib-*/deflate.c zlib-*/zutil.c) # Without gzip files.
library(zstd AS zstd zstd::libzstd_shared HEADERS zstd.h zstd_errors.h
    SOURCES libzstd-*/lib/common/*.c libzstd-*/lib/*compress/*.c DEFINES ZSTD_DISABLE_ASM)

# These would take most of the time to compile, and Riposte spends little of its own in them.
file(GLOB compressor ${SOURCES}/libzstd-*/lib/compress/*.c)
set_source_files_properties(${compressor} PROPERTIES COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS ZSTD_NO_INLINE)
target_compile_options(tinygltf PRIVATE -O1)

if(NOT CMAKE_CROSSCOMPILING)
    # Debian's own archives of these two are position-independent already.
    find_library(PUGIXML libpugixml.a REQUIRED)
    find_library(STB libstb.a REQUIRED)
    install(FILES ${PUGIXML} ${STB} DESTINATION lib)
    return()
endif()

library(pugixml AS pugixml pugixml::pugixml HEADERS pugiconfig.hpp pugixml.hpp SOURCES pugixml-*/src/pugixml.cpp)
library(stb HEADERS stb IMPLEMENTED_IN stb_image.h stb_image_write.h
    DEFINES STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
library(glm AS glm glm::glm HEADERS glm)
library(expected AS tl-expected tl::expected HEADERS tl)
library(xxhash HEADERS xxhash.h)

set(googletest /usr/src/googletest/googletest)
library(gtest AS GTest GTest::gtest_main HEADERS gtest
    SOURCES ${googletest}/src/gtest-all.cc ${googletest}/src/gtest_main.cc)
target_include_directories(gtest PRIVATE ${googletest})
target_compile_options(gtest PRIVATE -O0)

if(WIN32)
    # GCC 12.2's std::filesystem::path gives its text as UTF-8 on Windows, but takes it as Latin-1, so a name
    # with any other letter opens the wrong file. This copy of its header takes UTF-8 too.
    find_file(PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH
        NO_DEFAULT_PATH REQUIRED)
    file(READ ${PATH_HEADER} header)
    string(REPLACE "std::wstring __wstr;\n\t  if constexpr (is_same_v<_EcharT, char>)\n\t    {"
        "std::wstring __wstr; if constexpr (is_same_v<_EcharT, char>) {
            return __detail::__wstr_from_utf8(string_view(__f, __l - __f));" header "${header}")
    file(WRITE ${headers}/bits/fs_path.h "${header}")

    # For the command line.
    library(CLI11 AS CLI11 CLI11::CLI11 HEADERS CLI)
    library(tbb AS TBB TBB::tbb HEADERS oneapi tbb SOURCES onetbb-*/src/tbb/*.cpp
        DEFINES __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED)
    target_compile_options(tbb PRIVATE -mrtm -mwaitpkg -flifetime-dse=1)
endif()
