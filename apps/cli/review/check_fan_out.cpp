// How many bullets one volley can lead to, if every condition on the way is met.

#include "review/checks.hpp"

#include <riposte/links.hpp>

#include <fmt/format.h>

#include <cmath>

namespace riposte::cli::review {
namespace {

constexpr float ticks_a_second = 60.0F;
constexpr float minute = 60.0F; ///< What is endless is counted for this long.

/// A bullet or a pattern.
struct Node {
    struct Launch {
        std::size_t node;
        double volleys; ///< For each volley of this one.
    };
    enum class Mark : std::uint8_t { unseen, on_path, done };

    RowName name;
    double own = 0.0; ///< Bullets in a volley. A pattern's count as those of its kinds.
    std::vector<Launch> launches;
    bool picks_one = false; ///< Its launches are alternatives.

    Mark mark = Mark::unseen;
    double total = 0.0;         ///< Without what a cycle adds.
    const Node* head = nullptr; ///< Where a cycle through it begins.
    double returns = 0.0;       ///< Volleys of `head` that come of one of its own.
    double gain = 0.0;          ///< Volleys of its own that a cycle makes of one.

    bool has_pattern = false; ///< It is one, or leads to one.
};

class Graph {
public:
    explicit Graph(const Content& content) : content_(content) {
        for (const BulletDef& bullet : content.bullets) {
            add(bullet);
        }
        for (const PatternDef& pattern : content.patterns) {
            add(pattern);
        }
        for (std::size_t start = 0; start < nodes.size(); ++start) {
            count_from(start);
        }
    }

    std::vector<Node> nodes; ///< The bullets, then the patterns.

private:
    template <class Def> static std::size_t index_in(const std::vector<Def>& rows, DefId id) {
        return std::ranges::lower_bound(rows, id, {}, &Def::id) - rows.begin();
    }

    void launch(Node& node, const ChainLink& link, double times) const {
        std::size_t index = index_in(content_.bullets, link.id);
        if (link.table == "pattern") {
            index = index_in(content_.patterns, link.id);
            const PatternDef& pattern = content_.patterns[index];
            times *= pattern.iterations >= 0 ? static_cast<double>(pattern.iterations)
                                             : minute / std::max(pattern.interval, 1.0F / ticks_a_second);
            index += content_.bullets.size();
        }
        if (times > 0.0) {
            node.launches.push_back({index, times});
        }
    }

    void add(BulletDef bullet) {
        const std::size_t by_stat =
            bullet.emit.count_by_stat.empty() ? 0 : bullet.emit.count_by_stat.size() + 1;
        Node node{name_of("bullet", bullet),
                  std::max<double>(bullet.emit.count, static_cast<double>(by_stat))};
        bullet.life = bullet.life < 0.0F || bullet.life == unlimited ? minute : bullet.life;
        const double ticks = std::max(std::ceil((bullet.life + bullet.life_random) * ticks_a_second), 1.0F);
        for (const ChainLink& link : links_of(bullet)) {
            launch(node, link, node.own * std::min(link.most, ticks));
        }
        nodes.push_back(std::move(node));
    }

    void add(PatternDef pattern) {
        Node node{.name = name_of("pattern", pattern),
                  .picks_one = pattern.pick != BulletPick::in_turn,
                  .has_pattern = true};
        pattern.iterations = 1;
        for (const ChainLink& link : links_of(pattern)) {
            launch(node, link, link.most);
        }
        nodes.push_back(std::move(node));
    }

    /// Depth first, without recursion: a chain can be a million rows long.
    void count_from(std::size_t start) {
        std::vector<std::pair<Node*, std::size_t>> path;
        const auto enter = [&](Node& node) {
            if (node.mark == Node::Mark::unseen) {
                node.mark = Node::Mark::on_path;
                path.emplace_back(&node, 0);
            }
        };
        enter(nodes[start]);
        while (!path.empty()) {
            Node& node = *path.back().first;
            if (const std::size_t next = path.back().second++; next < node.launches.size()) {
                enter(nodes[node.launches[next].node]);
            } else {
                sum_up(node);
                path.pop_back();
            }
        }
    }

    void sum_up(Node& node) {
        const auto add_to = [&](double& sum, double more) {
            sum = node.picks_one ? std::max(sum, more) : sum + more;
        };
        double launched = 0.0;
        for (const auto& [index, volleys] : node.launches) {
            const Node& next = nodes[index];
            const bool is_done = next.mark == Node::Mark::done;
            add_to(launched, volleys * next.total);
            node.has_pattern = node.has_pattern || next.has_pattern;

            const Node* head = is_done ? next.head : &next;
            const double returns = is_done ? volleys * next.returns : volleys;
            if (head == &node) {
                add_to(node.gain, returns);
            } else if (head != nullptr && head->mark == Node::Mark::on_path &&
                       (node.head == nullptr || node.head == head)) {
                node.head = head;
                add_to(node.returns, returns);
            }
        }
        node.total = std::round(node.own + launched);
        node.mark = Node::Mark::done;
    }

    const Content& content_;
};

/// The rows that multiply on the way to most of the bullets: "24 of 7, each with 10 of 9".
std::string multipliers(const std::vector<Node>& nodes, const Node& first) {
    constexpr std::size_t most_named = 4;
    constexpr int longest_walk = 100;
    std::vector<std::string> steps;
    const Node* node = &first;
    double volleys = 1.0;
    for (int walked = 0; walked < longest_walk && steps.size() < most_named; ++walked) {
        if (const double factor = std::round(volleys * node->own); factor > 1.0) {
            const bool has_id = node->name.id != id_from_name(node->name.name);
            steps.push_back(fmt::format(
                "{} of {}", factor, has_id ? std::to_string(*node->name.id) : "'" + node->name.name + "'"));
        }
        const auto next = std::ranges::max_element(node->launches, {}, [&](const Node::Launch& each) {
            return each.volleys * nodes[each.node].total;
        });
        if (next == node->launches.end() || nodes[next->node].gain > 0.0) {
            break;
        }
        volleys = node->own > 0.0 ? next->volleys / node->own : volleys * next->volleys;
        node = &nodes[next->node];
    }
    return steps.empty() ? "" : fmt::format(" ({})", fmt::join(steps, ", each with "));
}

} // namespace

FanOut check_fan_out(const Content& content, std::optional<double> most, Findings& findings) {
    const std::vector<Node> nodes = Graph(content).nodes;
    const auto is_runaway = [&](const Node& node) {
        return node.total >
               most.value_or(node.has_pattern ? 10'000 : 1'000); // Patterns are meant to be dense.
    };
    std::vector<bool> is_inside(nodes.size()); // A runaway chain is told once, at its start.
    for (const Node& node : nodes) {
        for (const Node::Launch& launch :
             is_runaway(node) ? node.launches : std::span<const Node::Launch>()) {
            is_inside[launch.node] = is_inside[launch.node] || nodes[launch.node].total < node.total;
        }
    }
    FanOut worst;
    for (const Node& node : nodes) {
        const auto add = [&](std::string cause, const char* fix) {
            findings.push_back(
                {Kind::fan_out, node.name, node.name.table == "pattern" ? "count" : "emit.count",
                 std::move(cause),
                 "a full pool drops new bullets, other shooters' too, and the frame rate falls", fix});
        };
        if (node.gain > 1.001) {
            add(fmt::format("each turn of its cycle makes {:.6g} volleys of one, so there is no worst count",
                            node.gain),
                "end the cycle, or let each of its rows launch one bullet");
        } else if (is_runaway(node) && !is_inside[&node - nodes.data()]) {
            add(fmt::format("one volley can lead to {:.9g} bullets{}", node.total, multipliers(nodes, node)),
                "lower a count or lengthen an interval on the way; --most-bullets sets the limit");
        }
        if (node.total > worst.bullets) {
            worst = {node.name, node.total};
        }
    }
    return worst;
}

} // namespace riposte::cli::review
