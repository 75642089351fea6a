find_program(RIPOSTE_GODOT NAMES $ENV{GODOT} godot godot4 NO_CMAKE_FIND_ROOT_PATH DOC "Godot 4.4 or later")
if(NOT RIPOSTE_GODOT OR NOT RIPOSTE_FORMATS)
    message(STATUS "The Godot add-on is left out: it needs RIPOSTE_FORMATS, and Godot 4 in $GODOT or on the PATH")
    return()
endif()
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES "sanitize=address")
    message(STATUS "The Godot add-on is left out: Godot cannot load a library with AddressSanitizer")
    return()
endif()

set(interface ${CMAKE_CURRENT_BINARY_DIR}/interface)
if(NOT EXISTS ${interface}/gdextension_interface.h)
    file(MAKE_DIRECTORY ${interface})
    execute_process(
        COMMAND ${CMAKE_COMMAND} -E env GODOT_SILENCE_ROOT_WARNING=1 HOME=${interface}
                ${RIPOSTE_GODOT} --headless --dump-gdextension-interface
        WORKING_DIRECTORY ${interface} TIMEOUT 120 OUTPUT_QUIET)
    if(NOT EXISTS ${interface}/gdextension_interface.h)
        message(FATAL_ERROR "${RIPOSTE_GODOT} did not write its C interface: use the editor of Godot 4.4 or later")
    endif()
endif()

find_package(fmt REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/RiposteSelfContained.cmake)
riposte_embed(shaders.inc bindings/godot/drawing/bullet*.gdshader*)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(riposte_godot MODULE ${sources})
riposte_target(riposte_godot)
target_include_directories(riposte_godot PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(riposte_godot SYSTEM PRIVATE ${interface})
target_link_libraries(riposte_godot PRIVATE riposte::formats fmt::fmt)
riposte_self_contained(riposte_godot)

# Only what touches each bullet or node gains from more than a quick compile and a small library.
list(FILTER sources EXCLUDE REGEX "/(drawing|effects)/[a-z_]*[.]cpp$|/(body|bullets|fighter|puppet|shapes|space|variant)[.]cpp$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

set(addon ${PROJECT_BINARY_DIR}/addons/riposte)
string(TOLOWER ${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE amd64 x86_64 platform ${platform})
set_target_properties(riposte_godot PROPERTIES
    PREFIX "" OUTPUT_NAME riposte.${platform} LIBRARY_OUTPUT_DIRECTORY ${addon}/bin
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT WIN32)
    target_link_options(riposte_godot PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
endif()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/addon addon/*)
foreach(file IN LISTS files)
    configure_file(addon/${file} ${addon}/${file} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${addon}/LICENSE COPYONLY)

# riposte_godot_project(NAME FOLDER) copies a project to godot/NAME in the build folder, with the add-on in it.
function(riposte_godot_project name folder)
    set(project ${PROJECT_BINARY_DIR}/godot/${name})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/* ${PROJECT_SOURCE_DIR}/bindings/godot/addon/*)
    # The editor writes these two. Without the first a game loads no extension, and without the second it complains.
    file(CONFIGURE OUTPUT ${project}/.godot/extension_list.cfg CONTENT "res://addons/riposte/riposte.gdextension\n")
    file(CONFIGURE OUTPUT ${project}/.godot/global_script_class_cache.cfg CONTENT "list=[]\n")
    add_custom_command(OUTPUT ${project}/.godot/copied
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${project}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_BINARY_DIR}/addons ${project}/addons
        COMMAND ${CMAKE_COMMAND} -E touch ${project}/.godot/copied
        DEPENDS riposte_godot ${files} VERBATIM)
    add_custom_target(godot-${name} ALL DEPENDS ${project}/.godot/copied)
endfunction()
