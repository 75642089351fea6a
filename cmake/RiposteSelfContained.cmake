# riposte_self_contained(TARGET) makes a shared library need nothing but the system's C library, and keeps the
# symbols of everything that it links to itself. Link TARGET to riposte::formats and the rest as usual.
#
# A cross build has only static libraries. On this machine scripts/static makes them; without those TARGET
# needs the system's shared libraries, as a distribution would want, and RIPOSTE_SELF_CONTAINED is false.

file(GLOB RIPOSTE_STATIC_ARCHIVES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.cache/static/host/lib/*.a)
if(CMAKE_CROSSCOMPILING)
    set(RIPOSTE_STATIC_ARCHIVES "")
endif()
if(CMAKE_CROSSCOMPILING OR RIPOSTE_STATIC_ARCHIVES)
    set(RIPOSTE_SELF_CONTAINED TRUE)
else()
    set(RIPOSTE_SELF_CONTAINED FALSE)
endif()

function(riposte_self_contained target)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
    if(NOT RIPOSTE_SELF_CONTAINED)
        message(NOTICE "${target} will need this system's shared libraries. Run scripts/static to build them in.")
    elseif(WIN32)
        target_link_options(${target} PRIVATE -static)
    else()
        # The archives come first and whole, so nothing is left for the shared libraries of the same names.
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
            LINKER:--whole-archive ${RIPOSTE_STATIC_ARCHIVES} LINKER:--no-whole-archive)
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${RIPOSTE_STATIC_ARCHIVES})
    endif()
endfunction()
