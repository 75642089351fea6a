if(NOT TARGET riposte_formats)
    message(STATUS "The C library is left out: it needs RIPOSTE_FORMATS")
    return()
endif()

file(STRINGS ${PROJECT_SOURCE_DIR}/include/riposte/riposte.h abi REGEX "^#define RIPOSTE_ABI ")
string(REGEX MATCH "[0-9]+" abi ${abi})

add_library(riposte_c SHARED
    bullets.cpp content.cpp effects.cpp events.cpp fields.cpp fighters.cpp library.cpp views.cpp world.cpp)
add_library(riposte::c ALIAS riposte_c)
riposte_target(riposte_c)
set_target_properties(riposte_c PROPERTIES
    OUTPUT_NAME riposte
    VERSION ${abi}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
    SOVERSION ${abi}
    DEFINE_SYMBOL RIPOSTE_C_EXPORTS
    CXX_VISIBILITY_PRESET hidden
    INTERFACE_COMPILE_FEATURES c_std_99) # Its users need no C++.
target_compile_definitions(riposte_c PRIVATE RIPOSTE_VERSION="${PROJECT_VERSION}")
target_include_directories(riposte_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(riposte_c PRIVATE riposte::formats)
include(${PROJECT_SOURCE_DIR}/cmake/RiposteSelfContained.cmake)
riposte_self_contained(riposte_c)

# Hidden visibility leaves the standard library's templates exported.
if(APPLE)
    target_link_options(riposte_c PRIVATE LINKER:-exported_symbol,_riposte_*)
elseif(NOT WIN32)
    target_link_options(riposte_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(riposte_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
