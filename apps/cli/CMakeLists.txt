find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)

# The built-in pack, as a list of names and raw strings for source.cpp.
file(GLOB pack_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/content/*.toml)
foreach(file IN LISTS pack_files)
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    string(APPEND pack "{\"${file}\", R\"toml(${text})toml\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
endforeach()
file(CONFIGURE OUTPUT builtin_pack.inc CONTENT "@pack@" @ONLY)

# Simulation without printing, for every command that shoots.
add_library(riposte_range STATIC chain.cpp range.cpp recorder.cpp)
riposte_target(riposte_range)
target_include_directories(riposte_range PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(riposte_range PUBLIC riposte::runtime)

add_executable(riposte
    demo.cpp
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
