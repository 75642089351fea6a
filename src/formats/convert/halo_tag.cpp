// Chooses the row that a tag is to hold, and the tag that it began as.

#include "content/lookup.hpp"
#include "formats/assemble/assemble.hpp"
#include "formats/convert/writers.hpp"
#include "formats/halo/export.hpp"
#include "formats/halo/import.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

template <class Def> const Def* row_named(const std::vector<Def>& rows, std::string_view name) {
    const std::size_t index = index_of(rows, name);
    return index < rows.size() ? &rows[index] : nullptr;
}

template <class Def> void name_reference(Ref& ref, const std::vector<Def>& rows) {
    if (ref.id != no_def) {
        const auto row = std::ranges::find(rows, ref.id, &Def::id);
        ref = row != rows.end() ? row->name : std::to_string(ref.id);
    }
}

ParticleSystemDef with_names(ParticleSystemDef system, const Content& content) {
    name_reference(system.physics, content.point_physics);
    for (ParticleType& type : system.types) {
        for (ParticleState& state : type.particle_states) {
            name_reference(state.physics, content.point_physics);
            name_reference(state.sheet, content.sprite_sheets);
            name_reference(state.secondary.sheet, content.sprite_sheets);
        }
    }
    return system;
}

bool plays_alike(SpriteSheetDef a, const SpriteSheetDef& b) {
    a.files = b.files;
    return a == b;
}

template <class Def> bool plays_alike(const Def& a, const Def& b) {
    return a == b;
}

class TagWriter {
public:
    TagWriter(ConvertJob& job, const halo::Group& group, const Content& before, const Content& after)
        : job_(job), group_(group), before_(before), after_(after) {
        std::ranges::copy_if(job.state.tags.of_group(group), std::back_inserter(given_),
                             &halo::TagFile::was_asked_for);
    }

    template <class Def> Result<std::string> write(std::string_view table, std::vector<Def> Content::* rows) {
        return choose(table, names_of(after_.*rows))
            .and_then([&](const std::string& name) -> Result<std::string> {
                const Def& def = *row_named(after_.*rows, name);
                const halo::TagFile* file = original_of(name, row_named(before_.*rows, name) != nullptr);
                const halo::Original<Def> original{file != nullptr ? &file->tag : nullptr,
                                                   file != nullptr ? row_named(before_.*rows, file->name)
                                                                   : nullptr};
                warn_of_other_edits(&def);
                return write(def, original).map_error([&](const Problem& problem) {
                    return within(row_place(table, def), problem);
                });
            });
    }

private:
    Result<std::string> write(const PointPhysicsDef& def, halo::Original<PointPhysicsDef> original) {
        return halo::export_tag(def, original, job_.warnings);
    }
    Result<std::string> write(const ParticleSystemDef& def, halo::Original<ParticleSystemDef> original) {
        return halo::export_tag(with_names(def, after_), original, job_.warnings);
    }
    template <class Def> Result<std::string> write(Def def, halo::Original<Def> original) {
        def.name = original.def != nullptr ? original.def->name : def.name;
        if (original.def == nullptr || !plays_alike(def, *original.def)) {
            return fail("", fmt::format("a {} tag can only be copied as it is", group_.extension),
                        "write its particle systems and point physics, each to its own tag");
        }
        return std::string(original.tag->bytes.view);
    }

    /// The row that the user names, else the only one that TOML gives or was given as a tag, else the one
    /// that the new file is named after.
    [[nodiscard]] Result<std::string> choose(std::string_view table,
                                             const std::vector<std::string_view>& names) const {
        std::vector<std::string_view> patched;
        for (const PatchWriter::Target& target : job_.patches.targets()) {
            if (target.patch->table == table) {
                patched.push_back(target.patch->name);
            }
        }
        std::string wanted = job_.request.row;
        if (wanted.empty() && patched.size() == 1) {
            wanted = patched.front();
        } else if (wanted.empty() && (given_.size() == 1 || names.size() == 1)) {
            wanted = given_.size() == 1 ? given_.front()->name : names.front();
        }
        return complete_tag_name(names, wanted.empty() ? job_.request.file_name : wanted)
            .and_then([&](std::string name) -> Result<std::string> {
                if (std::ranges::any_of(names,
                                        [&](std::string_view other) { return same_name(other, name); })) {
                    return name;
                }
                if (!job_.request.row.empty()) {
                    return missing("", table, name, names);
                }
                return fail(job_.request.file_name,
                            fmt::format("it holds one {}, and the sources have {}", table, names.size()),
                            names.empty() ? "give a tag or a TOML file that has one"
                                          : "choose one with --row");
            });
    }

    /// The tag of that name, be it one that another refers to. For a new row, the only tag that was given: it
    /// may have left the folder that its name came from.
    const halo::TagFile* original_of(const std::string& name, bool was_imported) {
        if (!was_imported) {
            return given_.size() == 1 ? given_.front() : nullptr;
        }
        for (const auto& [key, from] : job_.state.tags.files) {
            if (const auto found = resolver_.follow(from, name.substr(0, name.rfind('.')), group_);
                found && (*found)->name == name) {
                return *found;
            }
        }
        return nullptr;
    }

    void warn_of_other_edits(const void* written) {
        const auto warn = [&](std::string_view table, const auto& rows, const auto& old_rows) {
            for (const auto& row : rows) {
                if (const auto* old = row_named(old_rows, row.name);
                    &row != written && old != nullptr && !plays_alike(row, *old)) {
                    job_.warnings.push_back({row_place(table, row),
                                             "it is changed too, but is a tag of its own",
                                             "write that with another convert"});
                }
            }
        };
        warn("particle_system", after_.particle_systems, before_.particle_systems);
        warn("point_physics", after_.point_physics, before_.point_physics);
        warn("sprite_sheet", after_.sprite_sheets, before_.sprite_sheets);
        warn("effect", after_.effects, before_.effects);
    }

    ConvertJob& job_;
    const halo::Group& group_;
    const Content& before_; ///< The tags alone.
    const Content& after_;
    std::vector<const halo::TagFile*> given_;
    halo::Resolver resolver_{job_.state.tags};
};

} // namespace

Result<std::string> write_halo_tag(ConvertJob& job, const halo::Group& group) {
    Content before;
    std::vector<Problem> of_playing; // A missing bitmap, say, takes nothing from the tag.
    return halo::import_tags(job.state.tags, before, of_playing)
        .and_then([&] { return assemble(job.state, Content{}, of_playing); })
        .and_then([&](const Content& after) {
            TagWriter writer(job, group, before, after);
            if (group.code == halo::system_code) {
                return writer.write("particle_system", &Content::particle_systems);
            }
            if (group.code == halo::physics_code) {
                return writer.write("point_physics", &Content::point_physics);
            }
            return group.code == halo::effect_code ? writer.write("effect", &Content::effects)
                                                   : writer.write("sprite_sheet", &Content::sprite_sheets);
        });
}

} // namespace riposte::formats
