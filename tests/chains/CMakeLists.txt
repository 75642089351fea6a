riposte_test(chains-tests
    SOURCES builtin_pack_test.cpp remastered_test.cpp
    LIBRARIES riposte_range riposte::formats)
