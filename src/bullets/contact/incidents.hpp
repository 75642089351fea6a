#pragma once

#include "bullets/pool/lane.hpp"

#include <bit>
#include <tuple>

namespace riposte {

/// Something that befell a bullet in this step. The first that ends it makes the later ones void.
struct Incident {
    /// In the order in which they count at one moment.
    enum class Type : std::uint8_t {
        lost_carrier,
        graze,
        repel,
        level,
        body,
        beam_bounce,
        beam_end,
        sighting,
        trigger,
        drop,
        expiry,
        cull
    };

    Type type;
    /// For `repel`, `body` is the repeller's owner and `part` its team. For `sighting`, `body` is the enemy.
    Contact contact;

    [[nodiscard]] auto rank() const {
        return std::tuple(contact.fraction, -contact.depth, type, contact.body.index, contact.part,
                          contact.point.x, contact.point.y, contact.point.z);
    }
};

/// Gathers the incidents of a run of pages in any order, and hands them out bullet by bullet.
class Incidents {
public:
    static constexpr std::uint32_t most_pages = 32;

    void begin(std::span<Page* const> pages) {
        entries_.clear();
        for (std::size_t row = 0; row < pages.size(); ++row) {
            pages[row]->row = static_cast<std::uint32_t>(row);
            rows_[row].bullets = 0;
        }
    }

    void add(const Lane& lane, Incident::Type type, const Contact& contact) {
        Row& row = rows_[lane.page.row];
        std::uint64_t& word = row.marks[lane.index / 64];
        const std::uint64_t bit = std::uint64_t{1} << (lane.index % 64);
        const std::uint32_t earlier = (word & bit) != 0 ? row.latest[lane.index] : none;
        row.latest[lane.index] = static_cast<std::uint32_t>(entries_.size());
        row.bullets += earlier == none ? 1 : 0;
        word |= bit;
        Entry& entry = entries_.emplace_back();
        entry.incident.type = type;
        entry.incident.contact = contact;
        entry.earlier = earlier;
    }

    /// How many of the page's bullets have any.
    [[nodiscard]] std::uint32_t bullets_in(const Page& page) const { return rows_[page.row].bullets; }

    /// Calls `visit(lane, incidents)` for each bullet of the page that has any, with them in order of time.
    template <class Visit> void for_each_bullet(Page& page, Visit visit) {
        Row& row = rows_[page.row];
        for (std::uint32_t word = 0; word < row.marks.size(); ++word) {
            for (std::uint64_t& bits = row.marks[word]; bits != 0; bits &= bits - 1) {
                const std::uint32_t index = (word * 64) + std::countr_zero(bits);
                visit(Lane{page, index}, in_order(row.latest[index]));
            }
        }
    }

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFFU;
    struct Entry {
        Incident incident;
        std::uint32_t earlier; ///< The same bullet's previous entry.
    };
    struct Row {
        std::array<std::uint64_t, page_size / 64> marks{};
        std::uint32_t bullets = 0;
        std::array<std::uint32_t, page_size> latest; ///< Of the marked lanes.
    };

    std::span<const Incident> in_order(std::uint32_t latest) {
        if (entries_[latest].earlier == none) {
            return {&entries_[latest].incident, 1};
        }
        sorted_.clear();
        for (std::uint32_t index = latest; index != none; index = entries_[index].earlier) {
            sorted_.push_back(entries_[index].incident);
        }
        std::ranges::sort(sorted_, {}, &Incident::rank);
        return sorted_;
    }

    std::array<Row, most_pages> rows_;
    std::vector<Entry> entries_;
    std::vector<Incident> sorted_;
};

/// The contact of an incident that has no place, at the end of the step.
inline constexpr Contact at_step_end{.fraction = 1.0F};

} // namespace riposte
