//! Which stored student a hand-in belongs to, and which one the teacher means by a name.

use std::collections::{HashMap, HashSet};

use super::class_list::{Listed, is_same_person, line_up};
use super::hand_ins::HandIn;
use super::ledger::{Class, Entry, Identity, StudentId, Transaction};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::{composed, is_same_name};
use crate::base::spelling::did_you_mean;

/// How many of the hand-ins bear each name.
pub struct Namesakes<'a>(HashMap<&'a str, usize>);

impl<'a> Namesakes<'a> {
    pub fn among(hand_ins: &'a [HandIn]) -> Self {
        let mut counts = HashMap::new();
        for hand_in in hand_ins {
            *counts.entry(&*hand_in.identity.name).or_default() += 1;
        }
        Self(counts)
    }

    fn is_shared(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|&count| count > 1)
    }

    /// The stored student whose hand-in this is.
    pub fn recognise(&self, class: &Class, identity: &Identity) -> Option<StudentId> {
        if let Some(course_id) = &identity.course_id {
            return class.students_by_course_id.get(course_id).copied();
        }
        let stored = class.students_by_name.get(&identity.name)?.iter().copied();
        let mut stored = stored.filter(|id| class.students[id].identity.course_id.is_none());
        let exact = stored.clone().find(|id| class.students[id].identity == *identity);
        // A student who hands in a folder one week and a zip the next is still one student.
        if exact.is_some() || self.is_shared(&identity.name) { exact } else { stored.next() }
    }

    /// The student whose hand-in this is, who is added if new.
    pub fn enrol(
        &self,
        ledger: &mut Transaction,
        hand_in: &HandIn,
        confirm_names: bool,
        warnings: &mut Vec<Message>,
    ) -> Result<StudentId> {
        let (class, name) = (ledger.class(), &hand_in.identity.name);
        let Some(known) = self.recognise(class, &hand_in.identity) else {
            let label = self.label(class, hand_in);
            if self.is_shared(name) {
                warnings.push(msg!("namesakes", name, entry = hand_in.entries[0], label));
            } else if label != *name {
                warnings.push(msg!(
                    "namesake-of-stored",
                    name,
                    entry = hand_in.entries[0],
                    label,
                    folder = ledger.folder()
                ));
            }
            return ledger.add(Entry::Student { identity: hand_in.identity.clone(), label }).map(StudentId);
        };
        let stored = &class.students[&known].identity;
        if let Some(number) = &stored.course_id
            && !is_same_person(&stored.name, name)
        {
            if !confirm_names {
                return Err(fault!(
                    "number-with-other-name",
                    path = hand_in.entries[0],
                    number,
                    name,
                    stored = stored.name,
                    count = 1
                ));
            }
            let label = self.label(class, hand_in);
            ledger.add(Entry::Renamed { student: known, name: name.clone(), label })?;
        }
        Ok(known)
    }

    /// The name, with a suffix if another student has it too.
    pub fn label(&self, class: &Class, hand_in: &HandIn) -> String {
        let is_free = |label: &String| !class.students_by_label.contains_key(label);
        let name = &hand_in.identity.name;
        if is_free(name) && !self.is_shared(name) {
            return name.clone();
        }
        let with_suffix = format!("{name} ({})", hand_in.distinction());
        let numbered = (2..).map(|number| format!("{with_suffix} {number}"));
        [with_suffix.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}

/// The rows of the gradebook: the class list's students, each with whose work is theirs, and then all others.
pub fn rows(class: &Class) -> Vec<(Option<&Listed>, Option<StudentId>)> {
    let mut students: Vec<_> =
        class.students.iter().map(|(id, student)| (*id, student.label.as_str())).collect();
    students.sort_by(|a, b| alphanumeric_sort::compare_str(a.1, b.1));
    let is_dropped = |id: StudentId| class.students[&class.row_of(id)].is_dropped;
    let (present, others): (Vec<_>, Vec<_>) =
        students.into_iter().partition(|&(id, _)| class.row_of(id) == id && !is_dropped(id));

    let mut owners: Vec<Option<StudentId>> = vec![None; class.class_list.len()];
    let mut placed = HashSet::new();
    // The name of a merged row may be the one on the list, and a dropped student should not come back as absent.
    for group in [&present, &others] {
        let open: Vec<_> = (0..owners.len()).filter(|&index| owners[index].is_none()).collect();
        let listed: Vec<_> = open.iter().map(|&index| &class.class_list[index]).collect();
        let labels: Vec<_> = group.iter().map(|(_, label)| *label).collect();
        for (index, matched) in open.into_iter().zip(line_up(&listed, &labels)) {
            owners[index] =
                matched.map(|matched| class.row_of(group[matched].0)).filter(|row| placed.insert(*row));
        }
    }
    let listed =
        class.class_list.iter().map(Some).zip(owners).filter(|(_, owner)| !owner.is_some_and(is_dropped));
    let unlisted = present.iter().filter(|(id, _)| !placed.contains(id)).map(|(id, _)| (None, Some(*id)));
    listed.chain(unlisted).collect()
}

/// The row that a name or a number stands for, in the gradebook's first column or on the class list.
pub fn find_student(class: &Class, wanted: &str) -> Result<StudentId> {
    let wanted = composed(wanted.trim().trim_end_matches('/'));
    if let Some(&student) = class.students_by_label.get(&wanted) {
        return Ok(class.row_of(student));
    }
    let rows = rows(class);
    let names_of = |(listed, student): &(Option<&Listed>, Option<StudentId>)| -> Vec<String> {
        let own =
            student.iter().flat_map(|id| [&class.students[id].label, &class.students[id].identity.name]);
        own.chain(listed.iter().flat_map(|listed| listed.name.iter().chain([&listed.id]))).cloned().collect()
    };
    for is_match in [is_same_name, is_same_person] {
        let found: Vec<_> =
            rows.iter().filter(|row| names_of(row).iter().any(|name| is_match(name, &wanted))).collect();
        match found[..] {
            [] => {}
            [(_, Some(student))] => return Ok(*student),
            [(_, None)] => return Err(fault!("student-absent", name = wanted)),
            _ => {
                let choices: Vec<_> = found.iter().map(|row| names_of(row).swap_remove(0)).collect();
                return Err(fault!("student-ambiguous", name = wanted, choices = choices.join(", ")));
            }
        }
    }
    let names: Vec<_> = rows.iter().flat_map(names_of).collect();
    Err(fault!(
        "no-such-student",
        name = wanted,
        hint = did_you_mean(&wanted, names.iter().map(String::as_str))
    ))
}
