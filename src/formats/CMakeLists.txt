find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

add_library(riposte_formats STATIC
    assemble.cpp
    files.cpp
    listing.cpp
    recognise.cpp
    select.cpp
    sources.cpp
    text.cpp
    gltf/character.cpp
    gltf/model.cpp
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
            tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared)
