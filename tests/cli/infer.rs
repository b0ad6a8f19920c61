//! `judge infer`
