find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_library(SQUISH_LIBRARY squish REQUIRED) # Its pkg-config file is broken in Debian 12.
find_library(STB_LIBRARY stb REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

riposte_embed(builtin_combat.inc content/*.toml)
riposte_embed(builtin_effects.inc content/effects/*.png content/effects/*.toml)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_formats STATIC ${sources})
add_library(riposte::formats ALIAS riposte_formats)
riposte_target(riposte_formats)
set_target_properties(riposte_formats PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte_formats PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(riposte_formats SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(riposte_formats
    PUBLIC riposte::runtime
    PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml TinyGLTF::TinyGLTF
            tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared ${SQUISH_LIBRARY} ${STB_LIBRARY})
if(NOT WIN32)
    find_package(Iconv REQUIRED)
    target_link_libraries(riposte_formats PRIVATE Iconv::Iconv)
endif()
