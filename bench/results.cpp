#include "results.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdio>

namespace riposte::bench {
namespace {

using Json = nlohmann::ordered_json;

double ratio_to_first(const SceneResults& results, const Measurement& row) {
    return row.ns_per_item.median() / results.measurements.front().ns_per_item.median();
}

double tick_microseconds(const Measurement& row, double ns_per_item) {
    return ns_per_item * row.items / 1000.0;
}

Json to_json(const SceneResults& results, const Measurement& row) {
    Json json{{"scene", results.scene},
              {"subject", row.subject},
              {"setup", row.setup},
              {"ns_per_item", row.ns_per_item.median()},
              {"mean_ns_per_item", row.ns_per_item.mean()},
              {"worst_ns_per_item", row.ns_per_item.worst()},
              {"ratio", ratio_to_first(results, row)},
              {"items", row.items},
              {"hits", row.hits}};
    if (row.world) {
        json["host_share"] = row.world->host_share;
        json["fired"] = row.world->fired_per_tick;
        json["bytes_per_bullet"] = row.world->bytes_per_bullet;
        json["hash"] = fmt::format("{:016x}", row.world->hash);
    }
    return json;
}

Json to_json(const SceneResults& results, const Agreement& row) {
    return {{"scene", results.scene},       {"subject", row.peer},   {"casts", row.casts},
            {"riposte_hits", row.our_hits}, {"hits", row.peer_hits}, {"start_overlap", row.start_overlap},
            {"back_face", row.back_face},   {"graze", row.graze},    {"unexplained", row.unexplained}};
}

} // namespace

void print_table(const SceneResults& results) {
    fmt::print("{}: {}\n", results.scene, results.description);
    if (!results.measurements.empty()) {
        fmt::print("  {:<18}{:>12}{:>9}{:>11}{:>11}{:>11}{:>11}  {}\n", "subject", "ns/item", "ratio",
                   "median us", "mean us", "worst us", "hits/tick", "setup");
    }
    for (const Measurement& row : results.measurements) {
        const Series& ns = row.ns_per_item;
        fmt::print("  {:<18}{:>12.2f}{:>8.2f}x{:>11.1f}{:>11.1f}{:>11.1f}{:>11.1f}  {}\n", row.subject,
                   ns.median(), ratio_to_first(results, row), tick_microseconds(row, ns.median()),
                   tick_microseconds(row, ns.mean()), tick_microseconds(row, ns.worst()), row.hits,
                   row.setup);
    }
    for (const Measurement& row : results.measurements) {
        if (const auto& world = row.world) {
            fmt::print("  {}: {:.0f} live, {:.0f} fired a tick, {:.0f}% of the time in move_body and fire, "
                       "{:.1f} bytes a bullet, hash {:016x}\n",
                       row.subject, row.items, world->fired_per_tick, world->host_share * 100,
                       world->bytes_per_bullet, world->hash);
        }
    }
    for (const Agreement& row : results.agreements) {
        fmt::print("  bodies still, {} casts: riposte {} hits, {} {}; differing: {} start overlap, "
                   "{} back face, {} graze, {} unexplained\n",
                   row.casts, row.our_hits, row.peer, row.peer_hits, row.start_overlap, row.back_face,
                   row.graze, row.unexplained);
    }
    fmt::print("\n");
    static_cast<void>(std::fflush(stdout));
}

void print_json(std::span<const SceneResults> all) {
    Json json{{"results", Json::array()}, {"agreement", Json::array()}};
    for (const SceneResults& results : all) {
        for (const Measurement& row : results.measurements) {
            json["results"].push_back(to_json(results, row));
        }
        for (const Agreement& row : results.agreements) {
            json["agreement"].push_back(to_json(results, row));
        }
    }
    fmt::print("{}\n", json.dump(2));
}

} // namespace riposte::bench
