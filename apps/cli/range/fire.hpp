#pragma once

#include "range/report.hpp"

#include <riposte/formats/sources.hpp>

namespace riposte::cli {

/// The table in which a name is looked up.
enum class Via : std::uint8_t { bullet, spell, item, behavior, pattern };

/// What the user named: a bullet, a way to reach one, or a pattern.
struct Subject {
    std::string title; ///< In printable text.
    std::string place; ///< How warnings name its row.
    Order order;       ///< With `no_def` if it fires nothing.
};

[[nodiscard]] Result<Subject> find_subject(const Catalog& catalog, Via via, std::string_view id_or_name);

struct FireOptions {
    formats::SourcePaths source;
    Via via = Via::bullet;
    std::string name;
    bool all = false;
    std::optional<Side> shooter;
    std::optional<std::string> incoming;
    RangeSettings range;
    std::filesystem::path picture;
    bool json = false;
};

[[nodiscard]] Result<> fire(const FireOptions& options);

class Command;
void declare_range(Command& command, RangeSettings& range);

} // namespace riposte::cli
