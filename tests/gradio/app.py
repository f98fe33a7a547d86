"""A Gradio app with TRELLIS.2's endpoints, parameter order and server-side state, but no model.

usage: app.py FIGURE.glb

It listens on loopback, prints its address, and answers every picture with FIGURE.glb. Each step
prints what it was given as a line of JSON. Some seeds make it misbehave, as named below.
"""
import json
import shutil
import sys
import tempfile
import time

import gradio as gr

SEED_OVER_QUOTA = 1001
SEED_THAT_CRASHES = 1002
SEED_THAT_NEVER_ENDS = 1003
PREVIEW_BYTES = 3 << 20

scratch = tempfile.TemporaryDirectory()


def tell(step, **values):
    print(json.dumps({"step": step, **values}), flush=True)


def start_session(req: gr.Request):
    tell("start_session", session=req.session_hash)


def preprocess_image(image):
    tell("preprocess_image", size=image.size)
    return image.resize((64, 64))


def image_to_3d(
    image, seed, resolution,
    ss_guidance_strength, ss_guidance_rescale, ss_sampling_steps, ss_rescale_t,
    shape_slat_guidance_strength, shape_slat_guidance_rescale,
    shape_slat_sampling_steps, shape_slat_rescale_t,
    tex_slat_guidance_strength, tex_slat_guidance_rescale,
    tex_slat_sampling_steps, tex_slat_rescale_t,
    req: gr.Request, progress=gr.Progress(),
):
    steps = [ss_sampling_steps, shape_slat_sampling_steps, tex_slat_sampling_steps]
    tell("image_to_3d", size=image.size, seed=seed, resolution=resolution, steps=steps)
    if seed == SEED_OVER_QUOTA:
        raise gr.Error("You have exceeded your GPU quota (120s requested vs. 56s left).")
    if seed == SEED_THAT_CRASHES:
        raise RuntimeError("out of GPU memory")
    for _ in progress.tqdm(range(400 if seed == SEED_THAT_NEVER_ENDS else 4), desc="Sampling"):
        time.sleep(0.05)
    return {"seed": seed}, f"<img src='data:image/jpeg;base64,{'A' * PREVIEW_BYTES}'>"


def extract_glb(state, decimation_target, texture_size, req: gr.Request):
    tell("extract_glb", seed=state["seed"], faces=decimation_target, texture=texture_size)
    path = shutil.copy(sys.argv[1], f"{scratch.name}/sample {req.session_hash}.glb")
    return path, path


def sampler(guidance, rescale, rescale_t):
    return [
        gr.Slider(1.0, 10.0, value=guidance, step=0.1),
        gr.Slider(0.0, 1.0, value=rescale, step=0.01),
        gr.Slider(1, 50, value=12, step=1),
        gr.Slider(1.0, 6.0, value=rescale_t, step=0.1),
    ]


with gr.Blocks() as app:
    picture = gr.Image(format="png", image_mode="RGBA", type="pil")
    settings = [
        gr.Slider(0, 2**31 - 1, value=0, step=1),
        gr.Radio(["512", "1024", "1536"], value="1024"),
        *sampler(7.5, 0.7, 5.0),
        *sampler(7.5, 0.5, 3.0),
        *sampler(1.0, 0.0, 3.0),
    ]
    # Narrower than Quarry's own range, as a copy of the app may be.
    faces = gr.Slider(100_000, 900_000, value=500_000, step=10_000)
    texture = gr.Slider(1024, 4096, value=2048, step=1024)
    latent = gr.State()

    app.load(start_session)
    picture.upload(preprocess_image, [picture], [picture])
    gr.Button().click(image_to_3d, [picture, *settings], [latent, gr.HTML()])
    gr.Button().click(extract_glb, [latent, faces, texture], [gr.Model3D(), gr.DownloadButton()])

_, address, _ = app.launch(server_name="127.0.0.1", prevent_thread_lock=True, quiet=True)
print(f"Listening at {address}", flush=True)
app.block_thread()
