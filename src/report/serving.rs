//! What `judge serve` prints when it starts.

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::style::{cell, heading, table};
use super::terminal::{lines, worded};
use crate::base::message::msg;
use crate::course::room::accounts::Issued;

/// `others` are the addresses at which other machines may reach it.
pub fn started(url: &str, others: &[String], teacher_url: &str, accounts: &[Issued]) -> String {
    let mut text = lines([msg!("serve-students", url)]);
    match others {
        [] => text += &lines([msg!("serve-this-machine-only")]),
        [_, rest @ ..] => {
            // Most terminals are dark, and a scanner wants dark squares on a light ground.
            let code = QrCode::new(url).expect("an address is short");
            text += &(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build() + "\n");
            text += &lines(rest.iter().map(|url| msg!("serve-other-address", url)));
        }
    }
    if !accounts.is_empty() {
        let headings = heading([msg!("serve-example-account"), msg!("room-password")].map(worded));
        let rows = accounts
            .iter()
            .map(|account| vec![cell(&account.id), account.password.clone().unwrap_or_default()]);
        text += &format!("\n{}", table([headings].into_iter().chain(rows)));
    }
    text + "\n" + &lines([msg!("serve-teacher", url = teacher_url), msg!("serve-how-to-stop")])
}
