#pragma once

#include "formats/souls/export.hpp"
#include "formats/souls/param_editor.hpp"
#include "formats/souls/regulation.hpp"
#include "formats/stack/game_tables.hpp"

namespace riposte::formats {

/// Writes the rows of TOML files into the games' tables.
class PatchWriter {
public:
    struct Target {
        const ContentFile* file;
        const Patch* patch;
        const souls::KnownTable* table; ///< Null if no game has a table for it.
        DefId id;

        /// "edits.toml:3, bullet 3000"
        [[nodiscard]] std::string place(std::size_t line = 0) const;
    };

    PatchWriter(const Sources::State& state, std::vector<const ContentFile*> files);

    [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }

    /// A value that the table has no place for is an error.
    [[nodiscard]] Result<souls::Table> write(souls::Table table, std::vector<Problem>& warnings);
    [[nodiscard]] souls::Table write_what_fits(souls::Table table);

private:
    struct Job;

    [[nodiscard]] Target target_of(const ContentFile& file, const Patch& patch);
    /// `no_def` if no row has the name.
    [[nodiscard]] DefId id_named(std::string_view content_table, std::string_view name);
    [[nodiscard]] Result<Patch::Value> with_ids(Patch::Value given);
    Result<> write_row(const Target& target, Job& job);
    Result<> write_all(souls::Table& table, bool stops, std::vector<Problem>& warnings);

    const Sources::State& state_;
    souls::Regulation regulation_;
    std::map<std::pair<std::string_view, std::string>, DefId> named_; ///< By table and folded name.
    std::vector<Target> targets_;
};

/// The warning for a new row that does not give every field.
Problem defaults_taken(std::string place, const ExchangeFields& fields);

} // namespace riposte::formats
