/* Loads the Godot add-on's DLL as the engine does, up to where it would register its classes. */

#include <gdextension_interface.h>
#include <stdio.h>
#include <windows.h>

static int looked_up;

/* Stands for each of the engine's functions. Some of them return further functions. */
static void* stand_in(void) {
    return (void*)stand_in;
}

static GDExtensionInterfaceFunctionPtr look_up(const char* name) {
    looked_up += name[0] != '\0';
    return (GDExtensionInterfaceFunctionPtr)stand_in;
}

int main(int argc, char** argv) {
    const HMODULE library = LoadLibraryA(argv[argc - 1]);
    const FARPROC entry = library ? GetProcAddress(library, "riposte_godot_init") : NULL;
    if (!entry) {
        fprintf(stderr, "cannot load %s: error %lu\n", argv[argc - 1], GetLastError());
        return 1;
    }
    GDExtensionInitialization setup = {0};
    const int is_ready = ((GDExtensionInitializationFunction)entry)(look_up, library, &setup);
    printf("it looked up %d of the engine's functions\n", looked_up);
    return is_ready && looked_up > 0 && setup.initialize && setup.deinitialize && FreeLibrary(library) ? 0
                                                                                                       : 1;
}
