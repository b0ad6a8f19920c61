//! Imports go one way, between files as well as modules.

use std::collections::{BTreeMap, BTreeSet};

use syn::UseTree;
use syn::visit::Visit;

use crate::{files_in, repository};

/// A file's place in the crate, such as `["grading", "scheduler"]`.
type Module = Vec<String>;

/// Gathers every path that a file names, from the crate's root.
struct Paths {
    module: Module,
    found: Vec<Module>,
}

impl Paths {
    fn add(&mut self, path: &[String]) {
        let mut absolute = self.module.clone();
        for part in path {
            match part.as_str() {
                "crate" => absolute.clear(),
                "super" => drop(absolute.pop()),
                "self" => {}
                _ => absolute.push(part.clone()),
            }
        }
        self.found.push(absolute);
    }

    fn add_tree(&mut self, start: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [start, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add(&with(&name.ident)),
            UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            UseTree::Glob(_) => self.add(start),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_tree(start, item)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        }
        syn::visit::visit_path(self, path);
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.module.pop();
    }
}

/// The other files that each file imports from.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut files = BTreeMap::new();
    for (path, text) in files_in("src", "rs") {
        let parts = path.with_extension("");
        let parts = parts.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod" && part != "lib").collect();
        let mut paths = Paths { module: module.clone(), found: Vec::new() };
        paths.visit_file(&syn::parse_file(&text).unwrap());
        files.insert(module, paths.found);
    }
    let file_of = |path: &Module| {
        (0..=path.len()).rev().map(|length| path[..length].to_vec()).find(|start| files.contains_key(start))
    };
    let others =
        |own: &Module, paths: &[Module]| paths.iter().flat_map(file_of).filter(|file| file != own).collect();
    files.iter().map(|(own, paths)| (own.clone(), others(own, paths))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    assert!(imports.values().flatten().count() > 300);
    let reaches = |from: &Module, to: &Module| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
        while let Some(file) = waiting.pop() {
            waiting.extend(imports[file].iter().filter(|next| seen.insert(*next)));
        }
        seen.contains(to)
    };
    let mut circular = String::new();
    for (file, imported) in &imports {
        for other in imported.iter().filter(|other| reaches(other, file)) {
            circular += &format!("{} imports {}\n", file.join("::"), other.join("::"));
        }
    }
    assert!(circular.is_empty(), "each of these imports lies on a circle:\n{circular}");
}

#[test]
fn imports_go_the_way_that_the_architecture_page_says() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `")).flat_map(|row| row.split('|').nth(1));
    let order: Vec<_> = rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let rank = |name: &str| {
        order.iter().position(|known| *known == name).unwrap_or_else(|| panic!("the page lacks `{name}`"))
    };
    for (file, imported) in imports().iter().filter(|(file, _)| !file.is_empty() && file[0] != "main") {
        for other in imported.iter().filter(|other| !other.is_empty()) {
            assert!(rank(&other[0]) <= rank(&file[0]), "{file:?} uses {other:?}");
        }
    }
}
