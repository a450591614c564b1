FROM python:3.11-slim AS build
RUN python -m venv /opt/cooprules
WORKDIR /source
COPY requirements.txt .
RUN /opt/cooprules/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/cooprules/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 cooprules && install -d -o cooprules -m 700 /data /secrets
COPY --from=build /opt/cooprules /opt/cooprules
ENV PATH=/opt/cooprules/bin:$PATH COOPRULES_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cooprules"]
CMD ["serve", "--host", "0.0.0.0"]
