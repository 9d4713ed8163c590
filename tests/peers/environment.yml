# The peers' Python environment: micromamba create -p build/peers -f tests/peers/environment.yml
channels: [conda-forge]
dependencies:
  - python=3.11
  - pandas
  - scikit-learn
  - catboost
  - pytorch-cpu=2.13
  - onnx
  - pycalphad=0.11
