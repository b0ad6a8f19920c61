//! The teacher's page of problems: those of the round, their limits, and the ways in and out.

use askama::Template;

use super::activity::ActivityShown;
use super::frame::Frame;
use crate::authoring::scaffold::bundled_problems;
use crate::base::lang::{Lang, Translated};
use crate::base::message::ToMessage;
use crate::base::paths::is_same_name;
use crate::base::units::{Millis, points};
use crate::course::manage::settings::Listed;
use crate::course::manage::{Activity, Job};
use crate::report::pages::escape::render;

#[derive(Template)]
#[template(path = "problems.html")]
struct Problems<'a> {
    lang: Lang,
    frame: &'a Frame,
    listed: &'a [Listed],
    /// Those that have not been added.
    bundled: Vec<(&'static str, Translated)>,
    activity: Option<ActivityShown>,
}

fn seconds(time: &Option<Millis>) -> String {
    time.map(|time| (time.0 as f64 / 1000.0).to_string()).unwrap_or_default()
}

pub fn problems(frame: &Frame, listed: &[Listed], activity: Option<Activity>) -> String {
    let (lang, mut bundled) = (frame.lang, bundled_problems());
    bundled.retain(|(id, _)| !listed.iter().any(|own| is_same_name(&own.id, id)));
    let activity =
        activity.filter(|own| matches!(own.job, Job::Exporting(_))).map(|own| ActivityShown::new(own, lang));
    render(&Problems { lang, frame, listed, bundled, activity })
}
