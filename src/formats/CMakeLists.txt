find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_library(SQUISH_LIBRARY squish REQUIRED) # Its pkg-config file is broken in Debian 12.
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

riposte_embed(builtin_combat.inc content/*.toml)
riposte_embed(builtin_effects.inc content/effects/*.png content/effects/*.toml)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_formats STATIC ${sources})
add_library(riposte::formats ALIAS riposte_formats)
riposte_target(riposte_formats)
set_target_properties(riposte_formats PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte_formats PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(riposte_formats
    PUBLIC riposte::runtime
    PRIVATE fmt::fmt Iconv::Iconv nlohmann_json::nlohmann_json pugixml::pugixml TinyGLTF::TinyGLTF
            tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared PkgConfig::stb ${SQUISH_LIBRARY})
