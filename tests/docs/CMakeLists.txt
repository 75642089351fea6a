if(NOT RIPOSTE_APPS OR NOT RIPOSTE_RENDER)
    return()
endif()
find_package(TBB REQUIRED)

add_library(riposte_doc_snippets OBJECT snippets.cpp)
riposte_target(riposte_doc_snippets)
target_compile_options(riposte_doc_snippets PRIVATE -O0 -Wno-unused)
target_link_libraries(riposte_doc_snippets PRIVATE riposte::formats riposte::render TBB::tbb)

riposte_test(docs-tests SOURCES docs_test.cpp LIBRARIES riposte_program_support)
