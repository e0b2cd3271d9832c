services:
  noonshot:
    build: .
    env_file: .env
    environment:
      DATA_DIR: /data # wins over .env, where it is blank or a folder of the host's
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
