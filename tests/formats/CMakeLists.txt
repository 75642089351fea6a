find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

riposte_test(formats-tests
    SOURCES containers_test.cpp game_files_test.cpp import_test.cpp samples.cpp sources_test.cpp toml_test.cpp
    LIBRARIES riposte::formats ZLIB::ZLIB zstd::libzstd_shared)
