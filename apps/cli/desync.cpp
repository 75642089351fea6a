// The `desync` command: where two peers' snapshots part.

#include "command.hpp"
#include "output/terminal.hpp"
#include "source.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/rollback.hpp>

namespace riposte::cli {
namespace {

struct DesyncOptions {
    std::filesystem::path ours;
    std::filesystem::path theirs;
    formats::SourcePaths source;
    bool over_pack = false;
};

Result<std::vector<Snapshot>> read_snapshots(const std::filesystem::path& file) {
    return formats::read_file(file).and_then([&](const std::string& bytes) {
        return split_snapshots(std::as_bytes(std::span(bytes))).map_error([&](Problem problem) {
            problem.place = file.string() + ", " + problem.place;
            return problem;
        });
    });
}

Result<> desync(const DesyncOptions& options) {
    const auto ours = read_snapshots(options.ours);
    const auto theirs = read_snapshots(options.theirs);
    if (!ours || !theirs) {
        return tl::unexpected(ours ? theirs.error() : ours.error());
    }
    std::vector<Problem> warnings;
    return (options.over_pack ? open_over_pack : open_sources)(options.source)
        .and_then([&](const formats::Sources& sources) { return sources.catalog(warnings); })
        .and_then([&](const Catalog& catalog) { return find_desync(catalog, *ours, *theirs); })
        .map([](const std::optional<Desync>& found) {
            fmt::print("{}\n", found ? found->text() : "The two agree at every tick that both have.");
        });
}

} // namespace

void declare_desync(Command& command) {
    DesyncOptions& options = command.runs(desync);
    command.text("OURS", "PATH", options.ours, "A file of snapshots' bytes, one after the other");
    command.text("THEIRS", "PATH", options.theirs, "The other peer's");
    command.required("OURS");
    command.required("THEIRS");
    command.sources(options.source, "The content that the game loaded. None: the built-in pack");
    command.flag("--over-pack", options.over_pack, "The game loaded the built-in pack before these sources");
    command.examples({"desync host.snapshots guest.snapshots my-content/"});
}

} // namespace riposte::cli
