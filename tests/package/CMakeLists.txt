# A sanitized library cannot be linked into a plain program, so only the release build is packaged.
if(NOT RIPOSTE_INSTALL OR NOT RIPOSTE_APPS OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
endif()

function(package_test name case)
    add_test(NAME Package.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${case} ${PROJECT_BINARY_DIR})
    set_tests_properties(Package.${name} PROPERTIES
        LABELS package TIMEOUT 1200 SKIP_RETURN_CODE 77 ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endfunction()

package_test(Installed installed)
package_test(DebAndArchive packed)
package_test(FromGit from_git)
package_test(AsASubdirectory subdirectory)
if(TARGET riposte_godot AND EXISTS ${PROJECT_SOURCE_DIR}/.cache/static/host)
    package_test(GodotAddon addon)
endif()
