# CPack strips only what it installs as a target, and the add-on's folder is copied.
# Debian's strip knows Windows' libraries too.
file(GLOB libraries "${CPACK_TEMPORARY_DIRECTORY}/addons/riposte/bin/*")
execute_process(COMMAND strip ${libraries} COMMAND_ERROR_IS_FATAL ANY)
