if(NOT RIPOSTE_RENDER)
    return()
endif()

riposte_test(render_test SOURCES renderer_test.cpp LIBRARIES riposte::render)

if(RIPOSTE_APPS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
    riposte_test(film_test SOURCES film_test.cpp LIBRARIES riposte_program_support PkgConfig::STB)
endif()
