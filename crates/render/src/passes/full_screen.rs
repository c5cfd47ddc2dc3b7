//! Pipelines that cover their target with one triangle, and have neither vertex buffers nor depth.

pub(super) struct FullScreenPipeline<'a> {
    pub label: &'a str,
    pub module: &'a wgpu::ShaderModule,
    /// The names of the vertex and the fragment shader. `None` where the module has only one.
    pub entry_points: [Option<&'a str>; 2],
    /// The values of the shaders' overrides.
    pub constants: &'a [(&'a str, f64)],
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub target: Option<wgpu::ColorTargetState>,
    pub samples: u32,
}

impl FullScreenPipeline<'_> {
    pub(super) fn create(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let Self { label, module, entry_points: [vertex, fragment], constants, groups, target, samples } =
            self;
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: vertex,
                compilation_options: compilation_options.clone(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: fragment,
                compilation_options,
                targets: &[target],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
