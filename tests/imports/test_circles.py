"""No files import each other in a circle, at any depth, in any of the project's languages."""

import pytest
from circles import ROOT, SOURCE_FOLDERS, describe, imports_under, on_circles


@pytest.mark.parametrize("folder", SOURCE_FOLDERS)
def test_the_project_has_no_circles(folder):
    imports = list(imports_under(ROOT / folder))
    assert imports
    circular = on_circles(imports)
    assert not circular, f"These imports lie on circles:\n{describe(circular)}"


def files_on_circles(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return {found.importer.relative_to(folder).as_posix() for found in on_circles(imports_under(folder))}


@pytest.mark.parametrize(
    ("code", "is_circle"),
    [
        ("use super::a::A;", True),
        ("use crate::{deep::{a::A as Other}};", True),
        ("use super::a::*;", True),
        ("use crate::Exported;", True),
        ("fn f() { crate::deep::a::A::new(); }", True),
        ("use super::a; fn f() { a::A::new(); }", True),
        ("mod inner { use super::super::a::A; }", True),
        ("fn f<'x>() { let quote = '\"'; super::a::A::new(); }", True),
        ("use std::fmt;", False),
        ("/// See [`super::a::A`].", False),
        ('const TEXT: &str = r#"" super::a::A {"#;', False),
        ("#[cfg(test)] mod tests { use crate::deep::a::A; }", False),
    ],
)
def test_a_circle_in_rust_is_found_however_it_is_spelt(tmp_path, code, is_circle):
    files = {
        "lib.rs": "mod deep; pub use deep::A as Exported;",
        "deep/mod.rs": "pub mod a; mod b; pub use a::*;",
        "deep/a.rs": "use super::b::B; pub struct A(B);",
        "deep/b.rs": f"pub struct B; {code}",
    }
    assert files_on_circles(tmp_path, files) == ({"deep/a.rs", "deep/b.rs"} if is_circle else set())


def test_two_folders_make_a_circle_through_different_files(tmp_path):
    files = {
        "lib.rs": "mod left { pub mod a; pub mod b; } mod right;",
        "left/a.rs": "use crate::right::R;",
        "left/b.rs": "pub struct B;",
        "right.rs": "use crate::left::b::B; pub struct R;",
    }
    assert files_on_circles(tmp_path, files) == {"left/a.rs", "right.rs"}


@pytest.mark.parametrize("code", ["from . import a", "import package.a", "def f():\n    from package.a import A"])
def test_a_circle_in_python_is_found_however_it_is_spelt(tmp_path, code):
    files = {"package/__init__.py": "from .a import A", "package/a.py": "from .b import B", "package/b.py": code}
    assert files_on_circles(tmp_path, files) == {"package/a.py", "package/b.py"}


def test_a_circle_of_three_scripts_is_found(tmp_path):
    files = {f"{name}.js": f'import {{ x }} from "./{other}.js";' for name, other in ["ab", "bc", "ca", "da"]}
    assert files_on_circles(tmp_path, files) == {"a.js", "b.js", "c.js"}
