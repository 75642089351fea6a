#include "command.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"
#include "source.hpp"

#include <riposte/formats/convert.hpp>
#include <riposte/formats/files.hpp>

#include <ranges>

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;

struct ConvertOptions {
    formats::SourcePaths source;
    fs::path output;
    std::string row;
    bool force = false;
    bool json = false;
};

Result<> check_free(const fs::path& path, const ConvertOptions& options) {
    std::error_code absent;
    if (!options.force && fs::exists(fs::symlink_status(path, absent))) {
        return fail(path.string(), "it exists already", "give --force to replace it, or choose another name");
    }
    return {};
}

/// The file that names the others comes last, so it never names one that is not there.
Result<> write_files(const formats::Conversion& conversion, const ConvertOptions& options) {
    const auto beside = conversion.files | std::views::drop(1);
    const auto path_of = [&](const formats::Conversion::File& file) {
        return options.output.parent_path() / file.name;
    };
    Result<> written;
    for (const formats::Conversion::File& file : beside) {
        written = written.and_then([&] { return check_free(path_of(file), options); });
    }
    for (const formats::Conversion::File& file : beside) {
        written = written.and_then([&] {
            std::error_code shown_by_writing;
            fs::create_directory(path_of(file).parent_path(), shown_by_writing);
            return formats::write_file(path_of(file), file.bytes);
        });
    }
    return written.and_then(
        [&] { return formats::write_file(options.output, conversion.files.front().bytes); });
}

void report(const formats::Conversion& conversion, const ConvertOptions& options) {
    const std::size_t size = conversion.files.front().bytes.size();
    const std::size_t pictures = conversion.files.size() - 1;
    if (options.json) {
        Json changes = Json::array();
        for (const auto& [table, changed, added, renamed] : conversion.changes) {
            changes.push_back(
                {{"table", table}, {"changed", changed}, {"added", added}, {"renamed", renamed}});
        }
        print_json({{"file", options.output.string()},
                    {"bytes", size},
                    {"pictures", pictures},
                    {"tables", std::move(changes)}});
        return;
    }
    for (const auto& [table, changed, added, renamed] : conversion.changes) {
        fmt::print("{}: {} changed, {} added, {} renamed\n", printable(table), counted(changed, "row"), added,
                   renamed);
    }
    fmt::print("Wrote {} ({}){}\n", printable(options.output.string()), counted(size, "byte"),
               pictures != 0 ? " and " + counted(pictures, "picture") : "");
}

Result<> convert(const ConvertOptions& options) {
    formats::SourcePaths paths = options.source;
    paths.except = {options.output}; // An earlier result may lie in a folder of the sources.
    paths.takes_opaque_archives = paths.sources.size() == 1;
    return check_free(options.output, options)
        .and_then([&] { return open_sources(paths); })
        .and_then([&](const formats::Sources& sources) {
            std::vector<Problem> warnings;
            auto conversion = formats::convert(
                sources, {options.output.filename().string(), paths.table, options.row}, warnings);
            std::ranges::for_each(warnings, warn);
            return conversion;
        })
        .and_then([&](const formats::Conversion& conversion) {
            return write_files(conversion, options).map([&] { report(conversion, options); });
        });
}

} // namespace

void declare_convert(Command& command) {
    ConvertOptions& options = command.runs(convert);
    command.sources(options.source,
                    "The original, then the CSV and TOML files that change it. None: the built-in pack",
                    "The table to write, and that of a CSV file that does not tell");
    command.text("-o,--output", "OUT", options.output,
                 "The file to write: .csv, .toml, .param, .parambnd, .dcx or a Halo tag");
    command.required("--output");
    command.text("--row", "NAME", options.row, "The row to write as a tag, if there are several");
    command.flag("--force", options.force, "Replace OUT if it exists");
    command.json(options.json);
    command.examples({"convert GameParam.parambnd.dcx --table Bullet -o Bullet.csv",
                      "convert GameParam.parambnd.dcx Bullet.csv tweaks.toml -o mod/GameParam.parambnd.dcx",
                      "convert smoke.particle_system -o smoke.toml"});
}

} // namespace riposte::cli
