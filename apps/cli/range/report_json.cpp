#include "output/json.hpp"
#include "output/words.hpp"
#include "range/report.hpp"

namespace riposte::cli {
namespace {

void add_totals(Json& json, const Totals& totals) {
    json["spawned"] = totals.spawned;
    json["dropped"] = totals.dropped;
    json["hit_count"] = totals.hits;
    json["damage"] = json_number(static_cast<float>(totals.damage));
    json["seconds"] = seconds_json(totals.seconds);
    json["finished"] = totals.finished;
    json["hash"] = hash_text(totals.hash);
}

Json row_json(const Catalog& catalog, DefId row) {
    return {{"row", row}, {"name", catalog.bullet(row)->name}};
}

Json flight_json(const Report& report, const Flight& flight) {
    Json json = row_json(report.range.catalog(), flight.kind);
    json["parent"] = flight.parent ? Json(*flight.parent) : Json();
    json["parent_row"] = flight.parent ? Json(report.run.flights[*flight.parent].kind) : Json();
    json["incoming"] = flight.incoming;
    json["born_s"] = seconds_json(flight.born);
    json["ended_s"] = seconds_json(flight.ended);
    json["end"] = end_name(flight.end);
    json["path_m"] = json_number(flight.path);
    json["from"] = vector_json(flight.from);
    json["to"] = vector_json(flight.to);
    return json;
}

Json hit_json(const Report& report, const Hit& hit) {
    const Damage& damage = hit.event.damage;
    Json json = row_json(report.range.catalog(), hit.event.kind);
    json["time_s"] = seconds_json(hit.time);
    json["bullet"] = hit.flight;
    json["victim"] = report.run.flights[hit.flight].incoming ? "shooter" : "dummy";
    json["point"] = vector_json(hit.event.point);
    json["attack"] = hit.event.attack != no_def ? Json(hit.event.attack) : Json();
    json["damage"] = json_number(damage.total());
    for (const auto& [name, member] : damage_parts) {
        json[std::string(name)] = json_number(damage.*member);
    }
    Json& effects = json["effects"] = Json::array();
    for (const DefId effect : hit.event.effects) {
        if (effect != no_def) {
            effects.push_back(effect);
        }
    }
    return json;
}

} // namespace

void print_run_json(const Report& report) {
    const Catalog& catalog = report.range.catalog();
    const auto* pattern = catalog.row<PatternDef>(report.order.pattern);
    Json json = pattern != nullptr ? Json{{"row", pattern->id}, {"name", pattern->name}}
                                   : row_json(catalog, report.order.bullet);
    add_totals(json, Totals(report.run));
    const auto bullets = [&](const JsonList::Add& add) {
        for (const Flight& flight : report.run.flights) {
            add(flight_json(report, flight));
        }
    };
    const auto hits = [&](const JsonList::Add& add) {
        for (const Hit& hit : report.run.hits) {
            add(hit_json(report, hit));
        }
    };
    print_json(json, {{"bullets", bullets}, {"hits", hits}});
}

void print_rows_json(const Catalog& catalog, std::span<const Totals> rows) {
    Json json;
    add_totals(json, sum(rows));
    Json& list = json["rows"] = Json::array();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        list.push_back(row_json(catalog, catalog.content().bullets[i].id));
        add_totals(list.back(), rows[i]);
    }
    print_json(json);
}

} // namespace riposte::cli
