//! SVG to PNG and GIF, with a font that is part of the program.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use color_quant::NeuQuant;
use hanoi::picture::Still;
use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use skrifa::{FontRef, MetadataProvider};

/// The most pixels in a still picture. Within that it is drawn at twice its size, to stay sharp on a slide.
const STILL_PIXELS: f32 = 12e6;
const FRAME_PIXELS: f32 = 6e5;
const FRAMES_AT_ONCE: usize = 32;

fn fonts() -> usvg::FontdbResolver {
    usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts
    })
}

fn render(
    svg: &str,
    font: &usvg::FontdbResolver,
    most_scale: f32,
    most_pixels: f32,
) -> Result<Pixmap> {
    let letters = FontRef::new(dejavu::sans::regular())?.charmap();
    if let Some(missing) = svg.chars().find(|&c| !c.is_ascii() && letters.map(c).is_none()) {
        bail!("the font for PNG and GIF has no '{missing}'; draw to an .svg, or use other names");
    }
    let tree = usvg::Tree::from_str(
        svg,
        &Default::default(),
        &usvg::Resolvers { font, ..Default::default() },
    )?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = most_scale.min((most_pixels / (width * height)).sqrt()).max(most_scale.min(0.75));
    let mut pixels = Pixmap::new((width * scale) as u32, (height * scale) as u32)
        .context("the picture is empty")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

pub fn png(svg: &str) -> Result<Vec<u8>> {
    Ok(render(svg, &fonts(), 2.0, STILL_PIXELS)?.encode_png()?)
}

pub fn gif(frames: impl Iterator<Item = Still>) -> Result<Vec<u8>> {
    let (fonts, mut frames) = (fonts(), frames.peekable());
    let render =
        |frame: &Still| Ok((render(&frame.svg, &fonts, 1.0, FRAME_PIXELS)?, frame.milliseconds));
    // Every disk is in the first frame, so its colours serve for all.
    let (first, _) = render(frames.peek().context("there is nothing to draw")?)?;
    let inked: Vec<u8> =
        first.data().chunks(4).filter(|pixel| *pixel != [255; 4]).flatten().copied().collect();
    let quantizer = NeuQuant::new(1, 255, &inked);
    let palette = [quantizer.color_map_rgb(), vec![255; 3]].concat();
    let mut indexes = HashMap::from([([255; 4], 255)]);
    let (width, height) = (first.width() as usize, first.height() as usize);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width.try_into()?, height.try_into()?, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown: Option<Pixmap> = None;
    while frames.peek().is_some() {
        let batch: Vec<_> = frames.by_ref().take(FRAMES_AT_ONCE).collect();
        for (pixels, milliseconds) in batch.par_iter().map(render).collect::<Result<Vec<_>>>()? {
            let [left, top, right, bottom] =
                shown.map_or([0, 0, width, height], |shown| changed(&shown, &pixels));
            let rows = pixels.data().as_chunks::<4>().0.chunks(width).take(bottom).skip(top);
            let index = |pixel: &[u8; 4]| {
                if *pixel == [255; 4] {
                    255
                } else {
                    *indexes.entry(*pixel).or_insert_with(|| quantizer.index_of(pixel) as u8)
                }
            };
            encoder.write_frame(&gif::Frame {
                delay: (milliseconds / 10) as u16,
                left: left as u16,
                top: top as u16,
                width: (right - left) as u16,
                height: (bottom - top) as u16,
                buffer: rows.flat_map(|row| &row[left..right]).map(index).collect(),
                ..Default::default()
            })?;
            shown = Some(pixels);
        }
    }
    Ok(encoder.into_inner()?)
}

/// The left, top, right and bottom of what differs, which is at least a pixel.
fn changed(before: &Pixmap, after: &Pixmap) -> [usize; 4] {
    let width = after.width() as usize;
    let pairs = before.pixels().iter().zip(after.pixels()).enumerate();
    let boxes = pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(at, _)| [at % width, at / width, at % width + 1, at / width + 1]);
    boxes
        .reduce(|all, one| [all[0].min(one[0]), all[1], all[2].max(one[2]), one[3]])
        .unwrap_or([0, 0, 1, 1])
}
