//! The API's answers that have words in them.

use serde_json::{Value, json};

use crate::base::excerpt::Excerpt;
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::course::room::views::ProblemShown;
use crate::grading::OwnRun;
use crate::report::pages::file::FileText;

pub fn problem_json(problem: &ProblemShown, lang: Lang) -> Value {
    let (used, most) = problem.submissions;
    json!({
        "id": problem.id,
        "title": problem.title.in_lang(lang),
        "max_score": problem.max_score,
        "score": problem.score,
        "submissions_left": most.saturating_sub(used),
    })
}

pub fn own_run_json(run: &OwnRun, lang: Lang) -> Value {
    let text = |excerpt: &Option<Excerpt>| {
        excerpt.as_ref().map(|own| FileText::of(own, lang).text).unwrap_or_default()
    };
    let clipped =
        run.output.as_ref().filter(|output| !output.is_whole()).map(|output| FileText::of(output, lang).note);
    let message = match &run.failure {
        Some((verdict, reason)) => Message::join("\n", [&verdict.in_words(), reason]),
        None => msg!("room-ran", time = run.time, memory = run.memory),
    };
    json!({
        "verdict": run.failure.as_ref().map(|(verdict, _)| verdict),
        "message": Message::join("\n", [message, Message::text(clipped.unwrap_or_default())]).in_lang(lang),
        "output": text(&run.output),
        "errors": text(&run.errors),
        "time_ms": run.time.0,
        "memory_kib": run.memory.0 >> 10,
    })
}
