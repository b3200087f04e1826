include!("../../../tools/judge/template/samples.rs");
