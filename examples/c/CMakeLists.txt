if(NOT TARGET riposte_c)
    return()
endif()

add_executable(example-c game.c)
set_target_properties(example-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(example-c PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${RIPOSTE_WERROR}>:-Werror>)
target_link_libraries(example-c PRIVATE riposte::c)
