#include "content/cycles.hpp"

#include "content/lookup.hpp"

namespace riposte {

void warn_of_cycles(const std::vector<BulletDef>& bullets, std::vector<Problem>& warnings) {
    enum class Mark : std::uint8_t { unseen, on_path, done };
    struct Step {
        std::size_t row;
        int links_taken;
    };
    std::vector<Mark> marks(bullets.size(), Mark::unseen);
    std::vector<Step> path; // A chain can be a million rows long, too deep for recursion.

    const auto enter = [&](std::size_t row) {
        if (marks[row] == Mark::unseen) {
            marks[row] = Mark::on_path;
            path.push_back({row, 0});
        }
    };
    for (std::size_t start = 0; start < bullets.size(); ++start) {
        enter(start);
        while (!path.empty()) {
            const BulletDef& bullet = bullets[path.back().row];
            const int link = path.back().links_taken++;
            if (link == 2) {
                marks[path.back().row] = Mark::done;
                path.pop_back();
                continue;
            }
            const BulletDef* next =
                find_by_id(bullets, link == 0 ? bullet.child.bullet.id : bullet.drop.bullet.id);
            if (next == nullptr) {
                continue;
            }
            const auto row = static_cast<std::size_t>(next - bullets.data());
            if (marks[row] == Mark::on_path) {
                warnings.push_back(
                    {row_place("bullet", bullet) + (link == 0 ? ", child.bullet" : ", drop.bullet"),
                     "the chain is a cycle: it leads back to " + row_place("bullet", *next),
                     "it may never end, but the world's capacity and spawn budget bound it"});
            }
            enter(row);
        }
    }
}

} // namespace riposte
