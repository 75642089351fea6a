find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)

# embed(NAME.inc PATTERN...) lists files for source.cpp, each as its name, its bytes and its size.
function(embed output)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
    foreach(file IN LISTS files)
        file(READ ${PROJECT_SOURCE_DIR}/${file} bytes HEX)
        file(SIZE ${PROJECT_SOURCE_DIR}/${file} size)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND entries "{\"${file}\", {\"${bytes}\", ${size}}},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
    endforeach()
    file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()
embed(builtin_pack.inc content/*.toml)
embed(builtin_effects.inc content/effects/*.png content/effects/*.toml)
embed(demo_scene.inc examples/scenes/spellfight.toml)

# Simulation without printing, for every command that shoots.
add_library(riposte_range STATIC chain.cpp range.cpp recorder.cpp)
riposte_target(riposte_range)
target_include_directories(riposte_range PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(riposte_range PUBLIC riposte::runtime)

add_executable(riposte
    demo.cpp
    effect.cpp
    effect_report.cpp
    fight/as_json.cpp
    fight/camera.cpp
    fight/cast.cpp
    fight/chart.cpp
    fight/duel.cpp
    fight/fight.cpp
    fight/log.cpp
    fight/moves.cpp
    fight/script.cpp
    fight/strip.cpp
    fire.cpp
    json.cpp
    main.cpp
    picture.cpp
    reference.cpp
    report_json.cpp
    report_text.cpp
    show.cpp
    source.cpp
    svg.cpp
    terminal.cpp
    view.cpp
    warnings.cpp
    words.cpp
)
riposte_target(riposte)
target_compile_definitions(riposte PRIVATE RIPOSTE_VERSION="${PROJECT_VERSION}")
target_include_directories(riposte PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(riposte PRIVATE
    riposte_range riposte::formats CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb)

if(RIPOSTE_RENDER)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET cgif libwebp libwebpmux stb)
    target_sources(riposte PRIVATE film.cpp film_framing.cpp film_reel.cpp)
    target_link_libraries(riposte PRIVATE riposte::render PkgConfig::ENCODERS)
else()
    target_sources(riposte PRIVATE film_absent.cpp)
endif()
