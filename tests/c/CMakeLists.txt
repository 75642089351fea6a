if(NOT TARGET riposte_c)
    return()
endif()
find_package(Threads REQUIRED)

# The header's calls, so that a new one is tested without being listed here.
set(header ${PROJECT_SOURCE_DIR}/include/riposte/riposte.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "\nRIPOSTE_API [^(]+" calls "${text}")
list(TRANSFORM calls REPLACE "^.* " "")
list(TRANSFORM calls REPLACE ".+" "RIPOSTE_CALL(\\0)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(CONFIGURE OUTPUT calls.inc CONTENT "${lines}\n")

riposte_test(c_tests
    SOURCES content_test.cpp misuse_test.cpp world_test.cpp
    LIBRARIES riposte::c riposte::formats Threads::Threads)
target_include_directories(c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(NOT WIN32 AND NOT APPLE)
    add_test(NAME CLibrary.ExportsTheHeadersCallsAndNothingElse
        COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:riposte_c> "-DCALLS=${calls}"
                -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()

if(TARGET example-c)
    add_test(NAME CLibrary.TheExampleRuns COMMAND example-c)
    set_tests_properties(CLibrary.TheExampleRuns PROPERTIES
        PASS_REGULAR_EXPRESSION "ogre takes 80 damage.*has 0 HP.*\n[1-9][0-9]* sprites.*ends the same\n$")
endif()
