if(NOT TARGET riposte-studio)
    return()
endif()

find_package(X11 REQUIRED)

riposte_test(studio-tests SOURCES drop.cpp session_test.cpp window_test.cpp
             LIBRARIES riposte_program_support riposte_studio_ui X11::X11)
add_dependencies(studio-tests riposte-studio)
