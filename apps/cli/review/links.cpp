#include "review/links.hpp"

#include <algorithm>

namespace riposte::cli::review {
namespace {

void link_behaviors(RowId from, std::span<const std::int32_t> blocks, const Content& content,
                    std::vector<Link>& links) {
    for (const std::int64_t first : blocks) {
        auto row = std::ranges::lower_bound(content.behaviors, first, {}, &ActionDef::id);
        for (; row != content.behaviors.end() && row->id < first + judges_in_block; ++row) {
            links.push_back({from, {"behavior", row->id}});
        }
    }
}

} // namespace

std::vector<Link> references_of(const Content& content) {
    std::vector<Link> links;
    RowId from;
    const std::function<void(std::string_view, const Ref&)> add = [&](std::string_view table,
                                                                      const Ref& ref) {
        if (ref.id == no_def) {
            return;
        }
        links.push_back({from, {table, ref.id}});
        if (table == "attack") { // A reference does not say whose.
            links.push_back({from, {"npc_attack", ref.id}});
        }
    };
    for_each_table(content, [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
        for (const Def& row : rows) {
            from = {table, row.id};
            for (const Field<Def>& field : fields<Def>()) {
                if (!field.refers_to.empty() || field.record != nullptr) {
                    formats::for_each_ref(field, field.get(row), add);
                }
            }
            if constexpr (requires { row.behaviors; }) {
                link_behaviors(from, row.behaviors, content, links);
            }
        }
    });
    return links;
}

std::map<RowId, RowId> reach(std::vector<Link> links, std::span<const RowId> starts) {
    std::ranges::sort(links, {}, &Link::from);
    std::map<RowId, RowId> reached;
    std::vector<Link> queue; // From a start to a row that it leads to.
    const auto visit = [&](RowId start, RowId row) {
        if (reached.emplace(row, start).second) {
            queue.push_back({start, row});
        }
    };
    for (const RowId start : starts) {
        visit(start, start);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        const auto [start, row] = queue[next];
        for (const Link& link : std::ranges::equal_range(links, row, {}, &Link::from)) {
            visit(start, link.to);
        }
    }
    return reached;
}

} // namespace riposte::cli::review
