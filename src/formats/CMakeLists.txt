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

add_library(riposte_formats STATIC
    assemble.cpp
    files.cpp
    listing.cpp
    png.cpp
    recognise.cpp
    select.cpp
    sources.cpp
    text.cpp
    gltf/character.cpp
    gltf/model.cpp
    halo/bitmap.cpp
    halo/import.cpp
    halo/layouts.cpp
    halo/library.cpp
    halo/tag.cpp
    souls/binder.cpp
    souls/columns.cpp
    souls/dcx.cpp
    souls/flver.cpp
    souls/import.cpp
    souls/layout.cpp
    souls/mannequin.cpp
    souls/melee_columns.cpp
    souls/melee_rows.cpp
    souls/param.cpp
    souls/paramdef.cpp
    souls/paramdef_xml.cpp
    souls/regulation.cpp
    souls/row_names.cpp
    souls/tables.cpp
    souls/tae.cpp
    souls/timelines.cpp
    toml/content_file.cpp
    toml/scene.cpp
)
add_library(riposte::formats ALIAS riposte_formats)
riposte_target(riposte_formats)
set_target_properties(riposte_formats PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte_formats PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(riposte_formats
    PUBLIC riposte::runtime
    PRIVATE fmt::fmt Iconv::Iconv nlohmann_json::nlohmann_json pugixml::pugixml TinyGLTF::TinyGLTF
            tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared PkgConfig::stb ${SQUISH_LIBRARY})
