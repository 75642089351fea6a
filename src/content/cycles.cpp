#include "content/cycles.hpp"

#include "content/lookup.hpp"

#include <riposte/links.hpp>

namespace riposte {
namespace {

/// The bullets and then the patterns, numbered as one list.
struct Rows {
    const std::vector<BulletDef>& bullets;
    const std::vector<PatternDef>& patterns;

    [[nodiscard]] std::size_t size() const { return bullets.size() + patterns.size(); }
    [[nodiscard]] std::vector<ChainLink> links(std::size_t row) const {
        return row < bullets.size() ? links_of(bullets[row]) : links_of(patterns[row - bullets.size()]);
    }
    [[nodiscard]] std::string place(std::size_t row) const {
        return row < bullets.size() ? row_place("bullet", bullets[row])
                                    : row_place("pattern", patterns[row - bullets.size()]);
    }
    [[nodiscard]] std::size_t end_of(const ChainLink& link) const {
        return link.table == "bullet" ? find_by_id(bullets, link.id) - bullets.data()
                                      : bullets.size() + (find_by_id(patterns, link.id) - patterns.data());
    }
};

} // namespace

void warn_of_cycles(const Content& content, std::vector<Problem>& warnings) {
    enum class Mark : std::uint8_t { unseen, on_path, done };
    struct Step {
        std::size_t row;
        std::vector<ChainLink> links;
        std::size_t links_taken = 0;
    };
    const Rows rows{content.bullets, content.patterns};
    std::vector<Mark> marks(rows.size(), Mark::unseen);
    std::vector<Step> path; // A chain can be a million rows long, too deep for recursion.

    const auto enter = [&](std::size_t row) {
        if (marks[row] == Mark::unseen) {
            marks[row] = Mark::on_path;
            path.push_back({row, rows.links(row)});
        }
    };
    for (std::size_t start = 0; start < rows.size(); ++start) {
        enter(start);
        while (!path.empty()) {
            Step& step = path.back();
            if (step.links_taken == step.links.size()) {
                marks[step.row] = Mark::done;
                path.pop_back();
                continue;
            }
            const ChainLink& link = step.links[step.links_taken++];
            const std::size_t next = rows.end_of(link);
            if (marks[next] == Mark::on_path) {
                warnings.push_back({rows.place(step.row) + ", " + link.field,
                                    "the chain is a cycle: it leads back to " + rows.place(next),
                                    "it may never end, but the world's capacity and spawn budget bound it",
                                    WarningKind::cycle});
            }
            enter(next);
        }
    }
}

} // namespace riposte
