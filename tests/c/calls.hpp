#pragma once

// What a test or a benchmark in C++ needs to use the C library tidily.

#include <riposte/riposte.h>

#include <memory>
#include <span>
#include <stdexcept>

namespace riposte::test {

inline void ok(RiposteStatus status) {
    if (status != RIPOSTE_OK) {
        throw std::runtime_error(riposte_error());
    }
}

/// The output of a call whose last parameter is its only one.
template <class T, class Call, class... Arguments> T get(Call call, const Arguments&... arguments) {
    T output{};
    ok(call(arguments..., &output));
    return output;
}

template <class T, class Call, class... Arguments>
std::span<const T> get_all(Call call, const Arguments&... arguments) {
    const T* items = nullptr;
    std::size_t count = 0;
    ok(call(arguments..., &items, &count));
    return {items, count};
}

/// Destroys a handle. It converts to the handle.
template <class T, RiposteStatus (*destroy)(T*)> class Owned {
public:
    template <class Call, class... Arguments>
    explicit Owned(Call create, const Arguments&... arguments)
        : handle_(test::get<T*>(create, arguments...), destroy) {}
    operator T*() const { return handle_.get(); }

private:
    std::shared_ptr<T> handle_;
};

using CContent = Owned<RiposteContent, riposte_content_destroy>;
using CCatalog = Owned<RiposteCatalog, riposte_catalog_destroy>;
using CMesh = Owned<RiposteMesh, riposte_mesh_destroy>;
using CWorld = Owned<RiposteWorld, riposte_world_destroy>;
using CSnapshot = Owned<RiposteSnapshot, riposte_snapshot_destroy>;
using CCheckpoint = Owned<RiposteCheckpoint, riposte_checkpoint_destroy>;
using CEffects = Owned<RiposteEffects, riposte_effects_destroy>;

inline CContent load(const RiposteSources& sources) {
    return CContent(riposte_content_load, &sources);
}

inline CContent load_toml(std::string_view text) {
    const RiposteFile file{"game.toml", text.data(), text.size()};
    return load({.files = &file, .file_count = 1});
}

} // namespace riposte::test
