// `riposte studio` starts this program, so that no other command has to load the window's libraries.

#include "command.hpp"
#include "studio.hpp"
#include "ui/shell.hpp"

#include <riposte/formats/files.hpp>

#include <SDL_filesystem.h>

#include <utility>

namespace riposte::studio {
namespace {

std::filesystem::path drafts_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath("", "riposte"), SDL_free);
    return folder ? folder.get() : "";
}

Files files_from(const formats::SourcePaths& paths) {
    Files files{.content = paths};
    for (const std::filesystem::path& path : std::exchange(files.content.sources, {})) {
        files.add(path);
    }
    return files;
}

Result<> show(const std::string& what, Session& session) {
    const std::string table = what.substr(0, what.find(':'));
    const std::string name = what.substr(std::min(table.size() + 1, what.size()));
    std::vector<std::pair<std::string_view, Subject>> others;
    if (table == "arena") {
        others.emplace_back("", Subject{.kind = Subject::Kind::arena});
    } else if (table == "scene") {
        for (const SceneFile& file : session.document().library().scenes) {
            others.emplace_back(file.name, subject_of(file));
        }
    } else if (table == "move") {
        for (const MoveSetDef& set : session.tables().content().move_sets) {
            for (const Move& move : set.moves) {
                others.emplace_back(move.name, Subject{Subject::Kind::move, {"move_set", set.id}, move.name});
            }
        }
    } else if (std::ranges::count(session.tables().all(), table, &Table::name) != 0) {
        return session.document().provide({table, name}).map([&](RowKey row) { session.select(row); });
    }
    for (const auto& [own_name, subject] : others) {
        if (same_name(own_name, name)) {
            session.play(subject);
            return {};
        }
    }
    return fail("--show", "there is nothing called '" + what + "'",
                "give arena, or a table and a row, as in spell:Fireball, move:roll or scene:ambush");
}

/// Panels take a few frames to find their sizes.
Result<> take_screenshot(ui::Desktop& desktop, ui::Shell& shell, const std::filesystem::path& file) {
    for (int i = 0; i < 3; ++i) {
        shell.frame();
        shell.show();
    }
    shell.frame();
    return cli::png_of(desktop.read()).and_then([&](const std::string& bytes) {
        return formats::write_file(file, bytes);
    });
}

Result<> run_window(const cli::StudioOptions& options, ui::Desktop& desktop, Session& session,
                    render::Renderer renderer) {
    ui::Shell shell(desktop, session, std::move(renderer));
    if (options.at || !options.screenshot.empty()) {
        session.is_playing = false;
        session.seek(session.take().tick_at(options.at.value_or(1.0F)));
    }
    if (!options.screenshot.empty()) {
        return take_screenshot(desktop, shell, options.screenshot);
    }
    while (!shell.is_done()) {
        shell.frame();
        shell.show();
        if (options.trace) {
            fmt::print("{}\n", shell.trace());
            std::fflush(stdout);
        }
    }
    return session.keep_draft();
}

Result<> run(const cli::StudioOptions& options) {
    const bool is_interactive = options.screenshot.empty();
    ui::Desktop desktop;
    Session session(is_interactive ? drafts_folder() : "");
    return session.open(files_from(options.source))
        .and_then([&] { return options.show.empty() ? Result<>() : show(options.show, session); })
        .and_then([&] { return desktop.open(options.scale, is_interactive); })
        .and_then(render::Renderer::create)
        .and_then([&](render::Renderer renderer) {
            return run_window(options, desktop, session, std::move(renderer));
        });
}

void declare(cli::Command& command) {
    cli::declare_studio_options(command, command.runs(run));
}

} // namespace
} // namespace riposte::studio

#ifdef __SANITIZE_ADDRESS__
/// Fontconfig's tables, and those of the OpenGL driver that SDL unloads, look like leaks.
extern "C" int __lsan_is_turned_off() {
    return 1;
}
#endif

int main(int argc, char** argv) {
    std::string name = "studio";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, name.data());
    const riposte::cli::Subcommand command{"studio", "The window that `riposte studio` starts",
                                           riposte::studio::declare};
    return riposte::cli::run_program({&command, 1}, {}, argc + 1, arguments.data());
}
