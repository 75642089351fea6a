find_package(PkgConfig REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

add_library(riposte_render STATIC canvas.cpp gl.cpp offscreen.cpp portrayer.cpp renderer.cpp sprite_painter.cpp)
add_library(riposte::render ALIAS riposte_render)
riposte_target(riposte_render)
target_include_directories(riposte_render PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(riposte_render PUBLIC riposte::runtime PRIVATE PkgConfig::EPOXY)
