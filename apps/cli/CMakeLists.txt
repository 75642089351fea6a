find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)

riposte_embed(demo_scene.inc examples/scenes/spellfight.toml)

# All of the program but `main`, for the studio and the tests too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|film/[a-z]*)[.]cpp$")
add_library(riposte_commands STATIC ${sources})
riposte_target(riposte_commands)
set_property(SOURCE command.cpp PROPERTY COMPILE_DEFINITIONS RIPOSTE_VERSION="${PROJECT_VERSION}")
set_property(SOURCE demo.cpp PROPERTY COMPILE_DEFINITIONS RIPOSTE_CAN_FILM=$<BOOL:${RIPOSTE_RENDER}>)
target_include_directories(riposte_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(riposte_commands
    PUBLIC riposte::formats fmt::fmt
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb)

if(RIPOSTE_RENDER)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET cgif libwebp libwebpmux stb)
    target_sources(riposte_commands PRIVATE film/film.cpp film/framing.cpp film/reel.cpp)
    target_link_libraries(riposte_commands PUBLIC riposte::render PRIVATE PkgConfig::ENCODERS)
else()
    target_sources(riposte_commands PRIVATE film/absent.cpp)
endif()

add_executable(riposte main.cpp)
riposte_target(riposte)
target_link_libraries(riposte PRIVATE riposte_commands)
if(WIN32)
    enable_language(RC)
    target_sources(riposte PRIVATE windows/riposte.rc)
endif()
