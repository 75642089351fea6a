// Each command declares its options beside its work, in a file of its own.

#include "command.hpp"

namespace riposte::cli {

void declare_demo(Command& command);
void declare_fire(Command& command);
void declare_duel(Command& command);
void declare_moves(Command& command);
void declare_run(Command& command);
void declare_effect(Command& command);
void declare_show(Command& command);
void declare_convert(Command& command);
void declare_studio(Command& command);
void declare_desync(Command& command);
void declare_check(Command& command);
void declare_diff(Command& command);
void declare_fields(Command& command);

constexpr auto commands = std::to_array<Subcommand>({
    {"demo", "Fire the built-in spells and fight a duel, with pictures", declare_demo},
    {"fire", "Shoot on a range and print the chain, its times and its hits", declare_fire},
    {"duel", "Fight out a duel and print why each hit ended as it did", declare_duel},
    {"moves", "Print frame data: windows, costs, damage and hits to kill", declare_moves},
    {"run", "Play a scene of fighters, bodies and emitters", declare_run},
    {"effect", "Play an effect or a particle system, and count its particles", declare_effect},
    {"show", "List the tables of a file, a table's rows or a row's fields", declare_show},
    {"convert", "Write tables and tags in another format, with the edits of CSV and TOML files",
     declare_convert},
    {"studio", "Play, inspect, rewind and tune in a window", declare_studio},
    {"desync", "Name the first tick and field at which two peers' snapshots differ", declare_desync},
    {"check", "Find the mistakes in content, a game's tables or a mod", declare_check},
    {"diff", "List what a mod changed, and what that does in play", declare_diff},
    {"fields", "Print every field of the content format, as Markdown", declare_fields},
});

} // namespace riposte::cli

int main(int argc, char** argv) {
    return riposte::cli::run_program(riposte::cli::commands,
                                     {"demo", R"(fire --spell "Cinder Bloom" -o bloom.svg)",
                                      "fire GameParam.parambnd.dcx --spell 4500",
                                      "duel --defender-does parry", "moves --weapon greatsword"},
                                     argc, argv);
}
