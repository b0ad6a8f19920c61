//! The options that a marks folder remembers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::class_list::{self, Listed, is_same_person, number_key};
use super::ledger::{Class, Entry, Settings, Transaction};
use crate::base::fault::{Result, fault};
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};

/// What is not given stays as it is.
#[derive(Default)]
pub struct SettingsChange {
    pub lang: Option<Lang>,
    /// 0 turns the scale off.
    pub scale: Option<u16>,
    class_list: Option<(PathBuf, Vec<Listed>)>,
    /// A stored number that comes with another name is a corrected spelling, and not another student.
    pub confirm_names: bool,
}

impl SettingsChange {
    pub fn new(
        lang: Option<Lang>,
        scale: Option<u16>,
        class_list: Option<&Path>,
        confirm_names: bool,
    ) -> Result<Self> {
        let class_list =
            class_list.map(|path| class_list::read(path).map(|list| (path.into(), list))).transpose()?;
        Ok(Self { lang, scale, class_list, confirm_names })
    }

    pub fn of_lang(lang: Option<Lang>) -> Self {
        Self { lang, ..Self::default() }
    }

    /// Refuses a class list that seems to be another class's, which would inherit this one's marks.
    pub fn check(&self, class: &Class) -> Result<()> {
        match (&self.class_list, &self.other_names(class)[..]) {
            (Some((path, _)), all @ [[number, name, stored], ..]) if !self.confirm_names => {
                Err(fault!("number-with-other-name", path, number, name, stored, count = all.len()))
            }
            _ => Ok(()),
        }
    }

    /// Each number on the list that is stored with another name: the number, the new name and the stored one.
    pub fn other_names<'a>(&'a self, class: &'a Class) -> Vec<[&'a String; 3]> {
        let conflict = |listed: &'a Listed| {
            let (name, stored) = (listed.name.as_ref()?, class.names_by_number.get(&number_key(&listed.id))?);
            (!is_same_person(name, stored)).then_some([&listed.id, name, stored])
        };
        self.class_list.iter().flat_map(|(_, list)| list).filter_map(conflict).collect()
    }

    /// Makes the class list add to the stored one, so that a list of latecomers takes nobody's name away. Returns
    /// the given students, each under the id that is stored already.
    pub fn add_to_stored_list(&mut self, class: &Class) -> Vec<Listed> {
        let Some((_, list)) = &mut self.class_list else { return Vec::new() };
        let mut given = std::mem::replace(list, class.class_list.clone());
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (place, stored) in list.iter().enumerate() {
            places.entry(number_key(&stored.id)).or_default().push(place);
        }
        for student in &mut given {
            let alike = places.get(&number_key(&student.id)).into_iter().flatten().copied();
            let exact = alike.clone().find(|&place| list[place].id == student.id);
            match exact.or(alike.into_iter().find(|&place| is_same_person(&list[place].id, &student.id))) {
                Some(place) => {
                    list[place].name = student.name.take().or(list[place].name.take());
                    *student = list[place].clone();
                }
                None => list.push(student.clone()),
            }
        }
        given
    }

    /// Returns a warning about the class list, if it deserves one.
    pub fn store(&self, ledger: &mut Transaction) -> Result<Option<Message>> {
        self.check(ledger.class())?;
        let old = ledger.class().settings;
        let scale = self.scale.map(f64::from).or(old.scale).filter(|&scale| scale > 0.0);
        let new = Settings { lang: self.lang.or(old.lang), scale };
        if new != old {
            ledger.add(Entry::Settings(new))?;
        }
        let Some((path, list)) = &self.class_list else { return Ok(None) };
        if *list != ledger.class().class_list {
            ledger.add(Entry::ClassList(list.clone()))?;
        }
        Ok(list.iter().all(|listed| listed.name.is_none()).then(|| msg!("list-without-names", path)))
    }
}
