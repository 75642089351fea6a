// What Godot calls when it loads and unloads the library.

#include "effects/effects_node.hpp"
#include "melee/fighter.hpp"
#include "nodes/classes.hpp"
#include "world/world.hpp"

namespace riposte::godot {
namespace {

constexpr const char* plugin_class = "RiposteEditorPlugin";
bool has_plugin = false;

/// Starts the editor's scripts, so that nobody has to turn a plugin on.
class EditorPlugin : public Instance {
public:
    void notify(int what) override {
        if (what == notification::enter_tree && self().call("get_child_count").as<int>() == 0) {
            const Variant script =
                Variant::singleton("ResourceLoader").call("load", "res://addons/riposte/editor/tools.gd");
            self().call("add_child", script.call("new"));
        }
    }
};

void call_editor(const char* function) {
    find<GDExtensionInterfaceEditorAddPlugin>(api->look_up, function)(Name(plugin_class).raw());
}

void start(void* /*nothing*/, GDExtensionInitializationLevel level) {
    guarded("Riposte", [&] {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) {
            declare_resources();
            for (const Space space : {Space{.planar = true}, Space{.planar = false}}) {
                WorldNode::declare(space);
                declare_body(space);
                declare_spawner(space);
                EffectsNode::declare(space);
                declare_emitter(space);
            }
            FighterNode::declare({.planar = false});
        } else if (level == GDEXTENSION_INITIALIZATION_EDITOR &&
                   Variant::singleton("Engine").call("is_editor_hint").as<bool>()) {
            load_help();
            const Class<EditorPlugin> plugin(plugin_class, "EditorPlugin", "");
            call_editor("editor_add_plugin");
            has_plugin = true;
        }
    });
}

void end(void* /*nothing*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && std::exchange(has_plugin, false)) {
        call_editor("editor_remove_plugin");
        unregister_classes(1);
    } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        unregister_classes();
    }
}

} // namespace
} // namespace riposte::godot

#ifdef _WIN32
#define RIPOSTE_EXPORT __declspec(dllexport)
#else
#define RIPOSTE_EXPORT __attribute__((visibility("default")))
#endif

extern "C" RIPOSTE_EXPORT GDExtensionBool riposte_godot_init(GDExtensionInterfaceGetProcAddress look_up,
                                                             GDExtensionClassLibraryPtr library,
                                                             GDExtensionInitialization* initialization) {
    using namespace riposte::godot;
    static Api functions{look_up, library};
    functions.library = library;
    api = &functions;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, start, end};
    return 1;
}
