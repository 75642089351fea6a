if(NOT RIPOSTE_RENDER)
    return()
endif()

find_package(Fontconfig REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SDL2 REQUIRED)
pkg_check_modules(INTERFACE REQUIRED IMPORTED_TARGET imgui epoxy)
find_path(IMGUI_BACKENDS imgui_impl_sdl.h PATHS ${INTERFACE_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)

riposte_embed(scenes.inc examples/scenes/*.toml)

# The studio without a window, which the tests use too.
file(GLOB model CONFIGURE_DEPENDS model/*.cpp)
add_library(riposte_studio_model STATIC ${model})
riposte_target(riposte_studio_model)
target_include_directories(riposte_studio_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(riposte_studio_model PUBLIC riposte_commands)

file(GLOB ui CONFIGURE_DEPENDS ui/*.cpp)
add_library(riposte_studio_ui STATIC ${ui})
riposte_target(riposte_studio_ui)
target_compile_options(riposte_studio_ui PRIVATE $<$<CONFIG:Release>:-O1>) # Panels gain nothing from more.
target_include_directories(riposte_studio_ui SYSTEM PRIVATE ${IMGUI_BACKENDS})
target_link_libraries(riposte_studio_ui PUBLIC riposte_studio_model SDL2::SDL2 PkgConfig::INTERFACE PRIVATE Fontconfig::Fontconfig)

add_executable(riposte-studio main.cpp)
riposte_target(riposte-studio)
target_link_libraries(riposte-studio PRIVATE riposte_studio_ui)
