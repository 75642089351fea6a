# The language level, warnings and floating-point rules of every target in this project.
function(riposte_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        -Wno-sign-conversion
        -Wno-missing-field-initializers # Leaving members at their defaults is how definitions are written.
        $<$<BOOL:${RIPOSTE_WERROR}>:-Werror>
        # A fused multiply-add rounds once, so results would differ between processors.
        -ffp-contract=off -fno-fast-math -fno-math-errno)
    if(RIPOSTE_FUZZ AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND target MATCHES "^riposte_(runtime|formats)$")
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict) # It misfires on `"text" + std::string`.
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # Clang reports a deprecated call inside libstdc++ 12's own stable_sort.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()
