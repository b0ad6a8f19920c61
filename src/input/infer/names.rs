//! Gives each value the name that statements usually use for its role.
//!
//! A value's role may show only further down, so the text holds marks until all of it is written.

use std::fmt;

/// No word that is quoted in a spec has a control character.
const MARK: char = '\0';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Cases,
    Size,
    Value,
    InRow,
    List,
    Text,
    Grid,
    Index,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name(usize);

#[derive(Default)]
pub struct Names(Vec<Role>);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{MARK}{}{MARK}", self.0)
    }
}

impl Name {
    pub fn is_in(self, text: &str) -> bool {
        text.split(MARK).skip(1).step_by(2).any(|number| number.parse() == Ok(self.0))
    }
}

impl Names {
    pub fn add(&mut self, role: Role) -> Name {
        self.0.push(role);
        Name(self.0.len() - 1)
    }

    pub fn role(&self, name: Name) -> Role {
        self.0[name.0]
    }

    /// Says that a value counts something.
    pub fn promote(&mut self, name: Name, role: Role) {
        if matches!(self.role(name), Role::Value | Role::InRow) {
            self.0[name.0] = role;
        }
    }

    /// Replaces the marks by names that differ from each other.
    pub fn fill_in(&self, text: &str) -> String {
        let (mut given, mut filled) = (vec![String::new(); self.0.len()], String::new());
        for (index, piece) in text.split(MARK).enumerate() {
            match piece.parse::<usize>() {
                Ok(name) if index % 2 == 1 => {
                    if given[name].is_empty() {
                        given[name] = unused(self.0[name], &given);
                    }
                    filled += &given[name];
                }
                _ => filled += piece,
            }
        }
        filled
    }
}

fn unused(role: Role, given: &[String]) -> String {
    let letters = match role {
        Role::Cases => "tq",
        Role::Size => "nmkq",
        Role::Value | Role::List => "abcdefh",
        Role::InRow => "xyzuvwpr",
        Role::Text => "stw",
        Role::Grid => "gh",
        Role::Index => "ij",
    };
    let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
    letters.chars().map(String::from).chain(numbered).find(|name| !given.contains(name)).unwrap_or_default()
}
